findings:
- pattern: tsc.error
  message: Property assignment expected.
not_run:
- the type checks
