findings:
- pattern: jest.failed
  test: cart.test.js › cart › adds tax
  message: expect(received).toEqual(expected) // deep equality
- pattern: jest.failed
  test: cart.test.js › till › opens
  message: till is closed
- pattern: jest.failed
  test: tax.test.js › adds tax
  message: expect(received).toBe(expected) // Object.is equality
- pattern: jest.suite-error
  message: Cannot find module './rates' from 'vat.test.js'
- pattern: jest.suite-error
  message: 'SyntaxError: /home/runner/work/shop/shop/syntax.test.js: Unexpected token (1:11)'
not_run:
- the tests after a failed hook
- the tests in vat.test.js
- the tests in syntax.test.js
