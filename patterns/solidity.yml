patterns:
  - id: solc.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^\s*--> (?P<file>\S{1,400}\.sol):(?P<line>\d+):(?P<column>\d+):$'
    context: [{before: '^\w*Error(?: \(\d+\))?: (?P<message>.+)', within: 1, presence: required}]
    advice: Fix the first error; later ones often follow from it.
    examples: ["Error (7576): Undeclared identifier.\n  --> src/Cart.sol:9:16:"]

  - id: forge.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\[FAIL(?:(?:\. Reason)?: (?P<message>.+?)(?:; counterexample: .*)?)?\] (?P<test>\w+)\(.*\) \((?:gas|runs): '
    advice: Run the test locally.
    command: forge test -vvv --match-test {test}
    examples: [{log: '[FAIL: assertion failed: 90 != 100] test_total() (gas: 1200)', captures: {test: test_total}}]
