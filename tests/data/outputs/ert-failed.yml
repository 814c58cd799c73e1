- pattern: ert.failed
  test: cart-total
  message: (= 90 100))
