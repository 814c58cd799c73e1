findings:
- pattern: tap.failed
  test: a.bats › adds tax
  message: '`[ 90 -eq 100 ]'' failed'
- pattern: tap.failed
  test: b.bats › setup_file failed
  message: '`false'' failed'
not_run:
- the remaining tests
