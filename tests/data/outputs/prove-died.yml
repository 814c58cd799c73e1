findings:
- pattern: perl.test-failed
  test: t/a.t › adds tax
  message: 'got: ''90'''
not_run:
- the remaining tests
