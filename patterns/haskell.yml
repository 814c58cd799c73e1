patterns:
  - id: ghc.error
    title: ['Haskell compile error: {message}', Haskell compile error]
    category: compile
    match: '^(?:\S+ *> )?\s*(?P<file>\S+(?:\.hs|\.lhs|\.hsc)):\(?(?P<line>\d+)[:,](?P<column>\d+)[-\d(),]*: error:(?: \[[^\]]+\])*(?: (?P<message>.+))?$'
    context:
      - {after: '^(?:\S+ *>)? +(?:• )?(?P<message>\S.*)', within: 1}
      - {after: '^(?:\S+ *>)? +(?P<detail>\S.*)', all: true, within: 4, until: '\|$|• In |^$'}
    signature: "{message}\n{detail}"
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "src/Cart.hs:4:9: error: [GHC-88464]\n    Variable not in scope: rate"
        captures: {line: 4, message: 'Variable not in scope: rate'}

  - id: ghc.old-error
    title: 'Haskell compile error: {message}'
    category: compile
    match: '^\s*(?P<file>\S{1,400}\.hs):(?P<line>\d+):(?P<column>\d+):$'
    context:
      - {after: '^ {4,}(?P<message>(?:Not in scope|Couldn.t match|No instance for|Could not (?:find module|deduce)|parse error|Ambiguous|Module .* does not export).*)', within: 1, presence: required}
      - {after: '^ {4,}(?P<detail>\S.*)', all: true, within: 4, until: '^$'}
    advice: Fix the first error; later ones often follow from it.
    examples: ["src/Cart.hs:4:9:\n    Not in scope: ‘rate’"]

  - id: cabal.unresolved
    title: ['No build plan fits: {message}', No build plan fits]
    category: dependency
    match:
      - '^(?:Error: )?(?:cabal(?:\.exe)?: )?Could not resolve dependencies:$'
      - '^(?:Error: )?\s*While constructing the build plan, '
    context:
      - {after: '^(?:\[_*\d+\] (?=rejecting|unknown package)|\s+(?:\* )?(?=\S+ must match))(?P<message>.+)', within: 30}
    advice: Relax the version bounds, or add the package to `extra-deps`.
    examples: ["cabal: Could not resolve dependencies:\n[__1] unknown package: tax (dependency of shop)"]

  - id: cabal.error
    title: 'Cabal: {message}'
    category: build
    rank: symptom
    match: '^(?:Error: )?cabal(?:\.exe)?: (?!Failed to build|Tests failed for|Error: some packages failed|Could not resolve dep)(?P<message>.+)'
    advice: Run the same `cabal` command locally.
    examples: ['cabal: No cabal file found.']

  - id: hspec.failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s+To rerun use: --match "/(?P<test>.+)/"'
    context:
      - {before: '^ {5,}(?P<message>\S.*)', all: true, within: 100, until: '^  \d+\) '}
      - {before: '^  (?P<file>\S+\.hs):(?P<line>\d+):', within: 100, until: 'To rerun use'}
    advice: &advice Run the test locally.
    command: cabal test --test-option=--match=/{test}/
    examples:
      - log: "  test/CartSpec.hs:9:5:\n  1) Cart adds tax\n       expected: 100\n\n  To rerun use: --match \"/Cart/adds tax/\""
        captures: {test: Cart/adds tax, line: 9, message: 'expected: 100'}

  - id: tasty.failed
    title: *titles
    category: test
    match: '^\s+(?P<test>\S.*?): +FAIL(?: \([\d.]+s\))?$'
    context:
      - {after: "Use -p '(?P<selector>.*)' to rerun this test only", within: 40, presence: required}
      - {after: '^\s+(?P<file>\S+\.hs):(?P<line>\d+):$', within: 1}
      - {after: '^\s+(?!\S+\.hs:\d+:$)(?P<message>\S.*)', all: true, within: 40, until: '^\s+Use (?:-p|--quickcheck)'}
    signature: "{selector}\n{message}"  # only the selector tells namesakes in two groups apart
    advice: *advice
    examples: ["  adds tax: FAIL\n    expected: 100\n    Use -p '/adds tax/' to rerun this test only."]

  - id: hlint.hint
    title: 'HLint: {message}'
    category: lint
    match: '^(?P<file>\S+\.hs):\(?(?P<line>\d+)[:,][-\d(),]+: (?:Warning|Suggestion|Error): (?P<message>.+)'
    context: [{after: '^Found:?$', within: 1, presence: required}]
    signature: '{message}'
    advice: Apply the suggestion below it, or ignore the hint in `.hlint.yaml`.
    examples: ["src/Cart.hs:4:9-20: Suggestion: Redundant bracket\nFound:"]

  - id: haskell.summary
    title: ['{failures} tests failed', The Haskell build failed]
    category: build
    rank: roll-up
    match:
      - '^(?P<failures>\d+) out of \d+ tests failed \('
      - '^Test suite \S+: FAIL$'
      - '^(?:Error: )?cabal(?:\.exe)?: Failed to build '
      - '^Failures:$'
      - '^Error: \[(?:Cabal|S)-\d+\]$'
      - 'Process exited with code: ExitFailure \d+'
    examples: ['Test suite shop-test: FAIL']

  - id: cabal.tests-failed
    title: Tests failed
    category: test
    rank: roll-up
    match: '^(?:Error: )?(?:cabal(?:\.exe)?: )?Tests failed for '
    not-run: any test suites that had not begun
    keep-going: Pass `--keep-going` to `cabal test`.
    examples: ['cabal: Tests failed for test:spec from shop-0.1.']

  - id: cabal.goes-on
    title: Cabal was told to run every test suite
    rank: note
    match: '\bcabal\b.* (?P<goes_on>--keep-going)'
    examples: [cabal test all --keep-going]

  - id: tasty.tally
    title: Tasty's count. Hspec's reads as RSpec's does
    rank: note
    tally: true
    match:
      - '^All (?P<total>\d+) tests passed \([\d.]+s\)'
      - '^(?P<failures>\d+) out of (?P<total>\d+) tests failed \('
    examples: [All 4 tests passed (0.01s), 1 out of 4 tests failed (0.01s)]

  - id: cabal.tally
    title: A test suite that ran
    rank: note
    tally: true
    match: '^(?:\S+ *> )?Test suite (?P<suite>[^\s:]+)(?:: (?:PASS|FAIL)| passed| failed)$'
    examples: ['Test suite shop-test: PASS', 'shop> Test suite shop-test failed']

  - id: hspec.fail-fast
    title: Hspec was told to stop at a failure
    rank: note
    match: '\b(?:cabal|stack)\b.*\btest\b.*--fail-fast'
    not-run: the tests after the first failure
    keep-going: Leave out `--fail-fast`.
    examples: [cabal test --test-option=--fail-fast]

  # With `--fail-fast` in `.hspec`, it prints just what it would had that example been the last.
  - id: hspec.ended-on-failure
    title: Hspec's last example failed
    rank: note
    match: '^(?P<perhaps>Failures:)$'
    context: [{before: ' (?:FAILED \[\d+\]|\[✘\])(?: \(\d+ms\))?$', within: 2, presence: required}]
    not-run: any examples after the last failure
    keep-going: Leave out `--fail-fast`.
    examples: ["  adds FAILED [1]\n\nFailures:", "  adds [✘]\n\nFailures:"]
    counter-examples: ["  adds [✘]\n  counts [✔]\n\nFailures:"]

  - id: hspec.hook-failed
    title: A hook failed, so Hspec left out the examples that need it
    rank: note
    match: '^ +# PENDING: exception in \w+-hook'
    not-run: the examples that need the failed hook
    examples: ['    # PENDING: exception in beforeAll-hook (see previous failure)']
