- pattern: node-test.failed
  test: "t/cart.js › adds tax"
  message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:'
  file: t/cart.js
  file_line: 4
- pattern: node-test.failed
  test: "t/cart.js › loads"
  message: 'TypeError [Error]: Cannot read properties of null (reading ''sku'')'
  file: t/cart.js
  file_line: 6
