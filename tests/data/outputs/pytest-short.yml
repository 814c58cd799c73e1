findings:
- pattern: pytest.failed
  test: tests/test_cart.py::test_total
  message: 'KeyError: ''de'''
- pattern: pytest.failed
  test: tests/test_cart.py::TestCart::test_items[a.b c]
  message: 'AssertionError: assert {''tea'': 1, ''jam'': 2} == {''tea'': 1, ''jam'': 3}'
- pattern: pytest.failed
  test: tests/test_cart.py::test_chained
  message: 'ValueError: no price'
- pattern: pytest.failed
  test: tests/test_cart.py::test_zones (zone=1)
  message: assert 1 == 0
- pattern: pytest.failed
  test: tests/test_cart.py::test_zones (zone=2)
  message: assert 2 == 0
- pattern: pytest.failed
  test: tests/test_cart.py::test_zones
  message: contains 2 failed subtests
- pattern: pytest.failed
  test: tests/test_cart.py::test_strict
  message: '[XPASS(strict)] not yet'
- pattern: pytest.failed
  test: tests/test_cart.py::test_till
  message: 'OSError: till is closed'
not_run:
- the tests whose setup failed
