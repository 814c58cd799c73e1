findings:
- pattern: vitest.failed
  test: retry.test.js > hooks > never
  message: 'AssertionError: expected 1 to be 2 // Object.is equality'
not_run: []
retried_tests:
- retry.test.js > hooks > webhook
