findings:
- pattern: clojure.test-failed
  test: shop.cart-test/total-test
  message: (not (= 100 90))
  file_line: 2
- pattern: clojure.test-failed
  test: shop.cart-test/split-test
  message: 'java.lang.ArithmeticException: Divide by zero'
  file_line: 190
not_run: []
retried_tests: []
