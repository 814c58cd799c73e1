patterns:
  - id: ert.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^Test (?P<test>\S+) condition:$'
    context:
      - {after: '^\s+FAILED +\d+/\d+ ', until: '^\s+failed |^Test ', within: 100, presence: required}
      - {after: '^\s+(?!\(ert-test-failed$|\(\(should\S*$)(?P<message>\S.*)', until: '^\s+FAILED ', within: 40, all: true}
    advice: Run the test locally, with `M-x ert`.
    examples: ["Test cart-total condition:\n    (void-function cart-rate)\n   FAILED  1/2  cart-total"]

  - id: emacs.compile-error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^(?P<file>\S{1,400}\.el):(?P<line>\d+):(?P<column>\d+): ?Error: (?P<message>.+)'
    advice: Byte-compile the file locally.
    examples: ['cart.el:4:1:Error: Cannot open load file: tax']

  - id: ert.summary
    title: '{failures} tests failed'
    category: test
    rank: roll-up
    match: ['^Ran \d+ tests, \d+ results as expected, (?P<failures>[1-9]\d*) unexpected', '^(?P<failures>\d+) unexpected results:$']
    examples: ['Ran 2 tests, 1 results as expected, 1 unexpected (2027-01-03 04:05:13+0000, 0.10 sec)']
