- pattern: tap.failed
  test: adds tax
  file: t/cart.js
  file_line: 4
- pattern: tap.failed
  test: loads
  message: '"Cannot read properties of null (reading ''sku'')"'
  file: t/cart.js
  file_line: 6
