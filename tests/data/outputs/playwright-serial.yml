findings:
- pattern: playwright.failed
  test: '[chromium] › retry.spec.js › till › opens'
  message: 'Error: expect(received).toBe(expected) // Object.is equality'
not_run:
- 1 of Playwright's tests
retried_tests:
- '[chromium] › retry.spec.js › loads'
