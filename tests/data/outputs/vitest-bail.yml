findings:
- pattern: vitest.failed
  test: cart.test.js > cart > adds tax
  message: 'AssertionError: expected { tea: 1, jam: 2 } to deeply equal { tea: 1, jam: 3 }'
not_run:
- the tests after the first failure
