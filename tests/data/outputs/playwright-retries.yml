- pattern: playwright.failed
  test: p/cart.spec.js › adds tax
  message: 'Error: expect(received).toBe(expected) // Object.is equality'
  file: p/cart.spec.js
  file_line: 2
