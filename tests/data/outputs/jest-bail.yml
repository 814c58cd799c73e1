findings:
- pattern: jest.failed
  test: cart.test.js › cart › adds tax
  message: expect(received).toEqual(expected) // deep equality
- pattern: jest.failed
  test: cart.test.js › till › opens
  message: till is closed
not_run:
- the tests after the first failure
- the tests after a failed hook
