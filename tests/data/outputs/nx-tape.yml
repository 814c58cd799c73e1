findings:
- pattern: tape.failed
  test: cart
  message: should be strictly equal
- pattern: tape.failed
  test: cart
  message: adds tax
not_run:
- the tasks that waited for a failed one, such as b:test
