findings:
- pattern: pytest.failed
  test: tests/test_cart.py::test_total
  message: 'KeyError: ''de'''
not_run:
- the tests after the failure
