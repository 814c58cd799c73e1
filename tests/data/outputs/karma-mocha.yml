findings:
- pattern: karma.listed
  test: cart › adds tax
  message: Expected 90 to be 100.
- pattern: karma.listed
  test: till › opens
  message: Not run because a beforeAll function failed. The beforeAll failure will be reported on the suite that caused it.
- pattern: karma.outside-tests
  message: 'Error: till is closed'
not_run:
- the tests after a failed hook
