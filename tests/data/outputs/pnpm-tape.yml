findings:
- pattern: tape.failed
  test: cart
  message: should be strictly equal
- pattern: tape.failed
  test: cart
  message: adds tax
not_run:
- the script in any later packages
