findings:
- pattern: jest.failed
  test: retry.test.js › hooks › never
  message: expect(received).toBe(expected) // Object.is equality
not_run: []
retried_tests:
- retry.test.js › hooks webhook
