- pattern: tap.failed
  test: "t/cart.js › adds tax"
  file: t/cart.js
  file_line: 4
- pattern: tap.failed
  test: "t/cart.js › loads"
  message: '"Cannot read properties of null (reading ''sku'')"'
  file: t/cart.js
  file_line: 6
