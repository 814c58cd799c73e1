findings:
- pattern: vitest.failed
  test: cart.test.js > till
  message: 'Error: till is closed'
- pattern: vitest.failed
  test: vat.test.js
  message: 'Error: Cannot find module ''./rates'' imported from ''/home/runner/work/shop/shop/vat.test.js'''
- pattern: vitest.failed
  test: cart.test.js > cart > adds tax
  message: 'AssertionError: expected { tea: 1, jam: 2 } to deeply equal { tea: 1, jam: 3 }'
- pattern: vitest.failed
  test: tax.test.js > adds tax
  message: 'AssertionError: expected 1 to be 2 // Object.is equality'
not_run:
- the tests of the failed suites
