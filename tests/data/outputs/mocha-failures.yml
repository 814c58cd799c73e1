- pattern: mocha.failed
  test: "cart › loads"
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
  file: m/cart.js
  file_line: 5
- pattern: mocha.failed
  test: "cart › total › adds tax"
  message: 'AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:'
  file: m/cart.js
  file_line: 3
