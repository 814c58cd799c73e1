findings:
- pattern: tape.failed
  test: cart
  message: should be strictly equal
- pattern: tape.failed
  test: cart
  message: adds tax
not_run:
- any remaining tasks
