- pattern: pytest.collection-error
  test: tests/test_tax.py
  message: 'ModuleNotFoundError: No module named ''rates'''
  file: tests/test_tax.py
  file_line: 1
