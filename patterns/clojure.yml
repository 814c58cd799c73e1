patterns:
  - id: clojure.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:FAIL|ERROR) in \(?(?P<test>[^\s()]+)\)? \((?P<file>[^\s:]+):(?P<line>\d+)\)$'
    context:
      - {after: '^\s*(?P<message>(?:expected|actual): .+)', all: true, within: 6, until: &next '^(?:FAIL|ERROR) in |^Ran \d|^lein test|^Testing '}
    block: {until: *next, within: 200}
    advice: Run the test locally.
    examples:
      - log: "FAIL in (total-test) (cart_test.clj:7)\nexpected: (= 100 (total))\n  actual: (not (= 100 90))"
        captures: {test: total-test, line: 7}

  - id: clojure.error
    title: ['Clojure error: {message}', Clojure error]
    category: compile
    match:
      - '^(?:Syntax|Unexpected) error (?:\(\w+\) )?(?:compiling|macroexpanding|reading source).* at \((?P<file>[^:]+):(?P<line>\d+)(?::(?P<column>\d+))?\)\.$'
    context: &message [{after: '^(?P<message>\S.*)', within: 1}]
    advice: Load that namespace in a REPL to see the error.
    examples:
      - "Syntax error compiling at (shop/cart.clj:4:3).\nUnable to resolve symbol: rate in this context"

  - id: clojure.exception
    title: ['{exception}: {message}', '{exception} was thrown']
    category: exception
    rank: symptom
    match: '^Execution error \((?P<exception>\w+)\) at \S+ \((?P<file>[^:]+):(?P<line>\d+)\)\.$'
    context: *message
    advice: The full report, named below it, has the stack trace.
    examples: ["Execution error (ArithmeticException) at shop.cart/tax (cart.clj:9).\nDivide by zero"]
