findings:
- pattern: mocha.failed
  test: cart › in Europe › in France › adds tax
  message: 'Error: no rate'
- pattern: mocha.failed
  test: cart › in Europe › in Italy › adds tax
  message: 'Error: no rate'
not_run: []
