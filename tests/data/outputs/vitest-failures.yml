- pattern: vitest.failed
  test: tax.test.mjs
  message: 'Error: Failed to load url ./rates.js (resolved id: ./rates.js) in /home/runner/work/shop/shop/v/tax.test.mjs.
    Does the file exist?'
  file: tax.test.mjs
- pattern: vitest.failed
  test: cart.test.mjs > cart > adds tax
  message: 'AssertionError: expected 90 to be 100 // Object.is equality'
  file: cart.test.mjs
  file_line: 3
- pattern: vitest.failed
  test: cart.test.mjs > cart > loads
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
  file: cart.test.mjs
  file_line: 5
