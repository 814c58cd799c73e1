findings:
- pattern: mypy.error
  message: Expected a parameter or the end of the parameter list  [syntax]
- pattern: mypy.error
  message: Unexpected EOF while parsing  [syntax]
not_run:
- the type checks
