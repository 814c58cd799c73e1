- pattern: pytest.failed
  test: tests/test_cart.py::TestCart::test_total
  message: 'AssertionError: assert ''ninety'' == ''hundred'''
  file: tests/test_cart.py
  file_line: 8
- pattern: pytest.failed
  test: tests/test_cart.py::test_slow
  message: 'Failed: Timeout (>0.2s) from pytest-timeout.'
  file: tests/test_cart.py
  file_line: 16
- pattern: pytest.failed
  test: tests/test_cart.py::test_reserve
  message: 'KeyError: ''warehouse'''
  file: tests/test_cart.py
  file_line: 3
