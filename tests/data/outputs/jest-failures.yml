- pattern: jest.failed
  test: "j/cart.test.js › cart › adds tax"
  message: expect(received).toBe(expected) // Object.is equality
  file: cart.test.js
  file_line: 2
- pattern: jest.failed
  test: "j/cart.test.js › cart › loads"
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
  file: cart.test.js
  file_line: 4
- pattern: jest.suite-error
  message: Cannot find module './rates' from 'tax.test.js'
  file: j/tax.test.js
