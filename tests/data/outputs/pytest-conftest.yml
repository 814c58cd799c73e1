findings:
- pattern: pytest.conftest
  message: 'ModuleNotFoundError: No module named ''rates'''
not_run:
- the tests
