findings:
- pattern: playwright.failed
  test: '[chromium] › cart.spec.js › cart › shows the total'
  message: 'Error: expect(locator).toHaveText(expected) failed'
- pattern: playwright.failed
  test: '[chromium] › cart.spec.js › cart › pays'
  message: 'TimeoutError: locator.click: Timeout 500ms exceeded.'
not_run: []
