findings:
- pattern: mocha.failed
  test: stands alone
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
- pattern: mocha.failed-plainly
  test: cart › throws text
  message: no rates
- pattern: mocha.failed
  test: cart › waits
  message: 'Error: Timeout of 5ms exceeded. For async tests and hooks, ensure "done()" is called; if returning a Promise, ensure it resolves. (/home/runner/work/shop/shop/cart.js)'
- pattern: mocha.failed
  test: cart › in Germany › adds tax
  message: 'AssertionError: expected { tea: 1 } to deeply equal { tea: 2 }'
- pattern: mocha.failed
  test: cart › in France › adds tax
  message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:'
- pattern: mocha.failed
  test: till › "before each" hook for "opens"
  message: 'Error: till is closed'
not_run:
- the tests after a failed hook
