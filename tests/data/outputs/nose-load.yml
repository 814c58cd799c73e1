findings:
- pattern: nose.load-failed
  test: unit/test_vat.py
  message: 'ModuleNotFoundError: No module named ''rates'''
not_run:
- the tests in unit/test_vat.py
