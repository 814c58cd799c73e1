patterns:
  - id: zig.error
    title: 'Zig compile error: {message}'
    category: compile
    match: '^(?P<file>\S+\.zig):(?P<line>\d+):(?P<column>\d+): error: (?P<message>.+)'
    advice: Fix the first error, and check that the Zig version is the one that the project uses.
    examples: ["src/cart.zig:4:12: error: use of undeclared identifier 'rate'"]

  - id: zig.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: "^error: '(?P<test>[^']*test\\..+?)' failed:(?: (?P<message>.+))?$"
    context:
      - {after: '^\s*(?!\S+\.zig:\d+:\d+: 0x|\^$)(?P<detail>\S.*)', until: &report-ends '^error: |^Build Summary: |^failed command: ', within: 100, all: true}
    block: {until: *report-ends}
    advice: Run the tests locally.
    command: zig build test
    examples: ["error: 'cart.test.adds tax' failed: expected 100, found 90"]

  - id: zig.plain-test-failed
    title: ['{test} failed: {message}', '{test} failed: {detail}']
    category: test
    match: '^\d+/\d+ (?P<test>\S*test\..+?)\.\.\.(?!OK$|SKIP$)(?:FAIL \((?P<detail>\w+)\)$|(?P<message>.+))'
    context:
      - {after: '^FAIL \((?P<detail>\w+)\)$', within: 40, until: &next-test '^\d+/\d+ |^\d+ passed; '}
      - {after: '^OK$|^SKIP$', within: 400, until: *next-test, presence: forbidden}
    block: {until: *next-test}
    advice: Run the tests locally.
    examples: ["1/2 cart.test.adds tax...expected 100, found 90\nFAIL (TestExpectedEqual)"]
    counter-examples: ['2/2 cart.test.counts...OK', "2/2 cart.test.counts...counting\nOK"]

  - id: zig.summary
    title: The Zig build failed
    category: build
    rank: roll-up
    match: ['^error: the following (?:build |test )?command (?:failed|exited)', '^Build Summary: .* failed', ' transitive failure$', '^\d+ passed; \d+ skipped; [1-9]\d* failed\.$']
    examples: ['error: the following build command failed with exit code 1:']

  - id: zig.tally
    title: Zig's count
    rank: note
    tally: true
    match: '^Build Summary: .*; \d+/(?P<total>\d+) tests passed'
    examples: ['Build Summary: 3/5 steps succeeded; 1 failed; 3/4 tests passed; 1 failed']
