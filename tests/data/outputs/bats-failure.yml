- pattern: tap.failed
  test: "s/cart.bats › adds tax"
  message: '`[ 90 -eq 100 ]'' failed'
  file: s/cart.bats
  file_line: 2
