findings:
- pattern: unittest.failed
  test: unit.test_cart.CartTest.test_total
  message: 'KeyError: ''de'''
- pattern: unittest.failed
  test: setUpClass (unit.test_cart.TillTest)
  message: 'OSError: till is closed'
- pattern: unittest.failed
  test: unittest.loader._FailedTest.unit.test_vat
  message: 'ModuleNotFoundError: No module named ''rates'''
- pattern: unittest.failed
  test: unit.test_cart.CartTest.test_items
  message: 'AssertionError: Lists differ: [''tea'', ''jam''] != [''tea'', ''ham'']'
- pattern: unittest.failed
  test: unit.test_cart.CartTest.test_zones (zone=1)
  message: 'AssertionError: False is not true'
- pattern: unittest.failed
  test: unit.test_cart.CartTest.test_zones (zone=2)
  message: 'AssertionError: False is not true'
not_run:
- the tests in unit.test_cart.TillTest
- the tests in unit.test_vat
