patterns:
  - id: clojure.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:FAIL|ERROR) in \(?(?P<test>[^\s()]+)\)? \((?P<file>[^\s:]+):(?P<line>\d+)\)$'
    context:
      - {after: '^expected: (?P<statement>.+)', until: &next '^(?:FAIL|ERROR) in |^Ran \d|^lein test|^Testing '}
      - {after: '^\s*actual: (?P<message>.+)', until: *next, within: 40}
      - {after: '^(?! at | {4}\S+ \(\S+\)$|expected: )(?P<detail>.+)', until: '^$', within: 100, all: true}
      - {before: '^(?:Testing|lein test) (?P<suite>[\w.-]+)$', within: 400, shared: true}
    identity: ['{suite}/{test}', '{test}']
    block: {until: *next, within: 200}
    advice: Run the test locally.
    examples:
      - log: "Testing shop.cart-test\n\nFAIL in (total-test) (cart_test.clj:7)\nexpected: (= 100 (total))\n  actual: (not (= 100 90))"
        captures: {suite: shop.cart-test, test: total-test, line: 7, statement: (= 100 (total)), message: (not (= 100 90))}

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

  - id: clojure.tally
    title: clojure.test's count
    rank: note
    tally: true
    match: '^Ran (?P<total>\d+) tests containing \d+ assertions\.'
    examples: [Ran 4 tests containing 9 assertions.]
