- pattern: unittest.failed
  test: check_cart.CartTest.test_load
  message: 'KeyError: ''sku'''
  file: check_cart.py
  file_line: 4
- pattern: unittest.failed
  test: check_cart.CartTest.test_total
  message: 'AssertionError: 90 != 100'
  file: check_cart.py
  file_line: 3
