findings:
- pattern: mocha.failed
  test: stands alone
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
not_run:
- the tests after the first failure
