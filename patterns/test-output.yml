# Output that the runner itself says is no failure, or none of its own. With no passing log, nothing else could tell.
patterns:
  - id: pytest.logged
    title: A record that a test logged
    rank: note
    harmless: true
    match: '^(?:ERROR|CRITICAL) +\S+:[^\s:]+\.py:\d+ '
    context: [{before: '^-+ (?:live|Captured) log \w+ -+$', within: 100, presence: required, shared: true}]
    examples: ["------ live log call ------\nERROR    shop.till:till.py:7 could not reach the till"]
    counter-examples: ['ERROR    shop.till:till.py:7 could not reach the till']

  - id: pytest.warning
    title: A warning in the summary of them
    rank: note
    harmless: true
    match: '^  \S.*:\d+: \w+Warning: '
    context: [{before: '^\S+\.py(?:::\S.*|:\d+|: \d+ warnings?)$', within: 1, presence: required, shared: true}]
    block: {until: '^\S', within: 200}
    examples: ["tests/test_tax.py::test_rate\n  shop/tax.py:6: DeprecationWarning: this will fail\n    warn(old)\n\n-- Docs"]

  - id: python.warning
    title: A warning that Python printed, with the line that gave it
    rank: note
    harmless: true
    match: '^\S+\.py:\d+: \w+Warning: '
    context: [{after: '^  \S', within: 10, until: '^(?:={3}|_{3}|-{3}|E  |Traceback |\S+\.py:\d+: |\W*(?i:error|fail|fatal))', presence: required}]
    examples: ["shop/tax.py:6: DeprecationWarning: this will fail\n  warn(old)"]
    counter-examples:
      - "tests/test_tax.py:6: DeprecationWarning: this will fail\n==== 1 failed in 0.1s ===="
      - "shop/tax.py:6: DeprecationWarning: this will fail\nERROR: these were left open:\n  till"

  - id: pytest.test-named
    title: A test's name or its module's, with no result
    rank: noise
    match: ['^[^\s:]+\.py::[^\s\[]+(?:\[.*\])?$', '^[^\s:]+\.py(?::\d+|: \d+ warnings?| [.sxXFER]+(?: +\[[ \d%/]+\])?)$']
    examples: ['tests/test_tax.py::test_error[invalid rate]', 'errors/test_tax.py ..F.   [ 50%]']

  # With `-rA`. A failed test's traceback would come before its output. What follows the last test may be a plugin's.
  - id: pytest.passed-output
    title: What a test that passed printed
    rank: note
    harmless: true
    match: &passed '^__+ [^_ ].* __+$'
    context:
      - &no-traceback {after: '^-+ Captured \w+ \w+ -+$', within: 2, until: '^(?!\[gw\d|-+ Captured )', presence: required, shared: true}
      - {after: '^_+ [^_ ].* _+$', within: 400, until: '^==+ ', presence: required, shared: true}
    block: {until: '^_+ [^_ ].* _+$', within: 400}
    examples: ["____ test_rate ____\n---- Captured stdout call ----\nerror: no rate\n____ test_zone ____"]
    counter-examples: ["____ test_rate ____\nE   KeyError\n---- Captured stdout call ----\nerror: no rate\n____ test_zone ____"]

  - id: pytest.passed-heading
    title: The heading of a test that passed
    rank: note
    harmless: true
    match: *passed
    context: [*no-traceback]
    examples: ["____ test_error ____\n---- Captured log call ----"]

  - id: jest.console
    title: What a test gave to the console
    rank: note
    harmless: true
    match: '^  (?:● Console|console\.(?:error|warn|log|info|debug))$'
    block: {until: '^ {0,3}\S', within: 400}
    examples: ["  console.error\n    could not reach the till\n\nPASS ./till.test.js"]

  - id: vitest.console
    title: What a test gave to the console
    rank: note
    harmless: true
    match: '^(?:stderr|stdout) \| \S+\.[cm]?[jt]sx?(?: > .+)?$'
    block: {until: '^$'}
    examples: ["stderr | till.test.js > opens\ncould not reach the till\n\n Tests  1 passed (1)"]

  - id: surefire.passed-output
    title: What a class of tests that passed printed
    rank: note
    harmless: true
    match: '^\[INFO\] Running [\w.$]+$'
    context:
      - {before: '^\[\w+\] (?:Tests run: | ?T E S T S)', within: 400, until: '^\[INFO\] Running ', presence: required, shared: true}
      - {after: '^\[(?:INFO|WARNING)\] Tests run: \d+, Failures: 0, Errors: 0,', within: 400, until: '^\[ERROR\] Tests run: |^\[INFO\] Running ', presence: required}
    examples: ["[INFO]  T E S T S\n[INFO] Running shop.TillTest\nERROR no till\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s"]
    counter-examples: ["[INFO]  T E S T S\n[INFO] Running shop.TillTest\n[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0"]

  - id: go.passed-output
    title: What a test that passed logged
    rank: note
    harmless: true
    match: '^ +\w+_test\.go:\d+: '
    context:
      - {after: '^\s*--- (?:PASS|SKIP): ', within: 100, until: '^\s*--- FAIL: |^(?:ok|FAIL|PASS)\b', presence: required, shared: true}
    block: {until: '^ {0,4}\S'}
    examples: ["=== RUN   TestTill\n    till_test.go:3: got the expected error\n--- PASS: TestTill (0.00s)"]
    counter-examples: ["=== RUN   TestTill\n    till_test.go:3: got 1\n--- FAIL: TestTill (0.00s)\n--- PASS: TestTax (0.00s)"]

  - id: actions.test-annotation  # as a reporter writes it, before the runner has read it
    title: A failed test, told again for GitHub to show
    rank: noise
    match: ['^::error file=[^,]*(?:test|spec)[^,]*,.*::.*%0A', '^::group::Errors thrown in ']
    examples: ['::error file=till.test.js,line=2,title=opens::expect(received).toBe(expected)%0A%0AExpected: 100']

  - id: vitest.preview
    title: A failure that Vitest reports in full further down
    rank: note
    harmless: true
    match: ['^ ❯ (?P<heading>\S+) \(\d+ tests? \| \d+ failed\b', '^ {5,}→ \S']
    examples: [' ❯ till.test.js (2 tests | 1 failed) 11ms', '     → expected 91 to be 100']

  - id: pytest.one-line-reports
    title: What `--tb=line` prints of the failures that the summary names
    rank: note
    harmless: true
    match: '^=+ (?P<reports>FAILURES) =+$'
    context:
      - {after: '^_+ [^_ ].* _+$', within: 2, presence: forbidden}
      - {after: '^\S+\.py:\d+: \S', within: 400, until: '^==+ ', all: true, presence: required}
    examples: ["==== FAILURES ====\nE   assert 1 == 2\ntests/test_tax.py:3: assert 1 == 2"]
    counter-examples: ["==== FAILURES ====\n____ test_rate ____\ntests/test_tax.py:3: AssertionError"]

  - id: coverage.table
    title: A row of a table of coverage
    rank: noise
    match:
      - '^Name +Stmts +Miss +(?:Branch +BrPart +)?Cover +Missing$'
      - '^\S+\.py(?: +\d+){2,4} +[\d.]+%(?: +[\d, >exit-]+)?$'
      - '^ *\S+ +(?:\| +[\d.]+ ){4}\|[\d ,.-]*$'
    examples: ['Name    Stmts   Miss  Cover   Missing', 'errors/tax.py   4   1   75%   12', ' errors  |  100 |  50 |  100 |  100 | 3']

  - id: js-tests.group-title
    title: The titles above a test that passed
    rank: note
    harmless: true
    match: '^ {4,}(?:✓|✔|√) \S'
    context: [{before: '^ {2,}(?P<heading>[^\s✓✔√✕×].*)', within: 3, until: '^\S|^$|[✓✔√✕×]|^ +(?:\d+\) |at |\w*Error\b)', all: true, presence: required}]
    examples: ["  refunds\n    when the request failed\n      ✓ tries again"]

  - id: tap.subtest-title
    title: A test's name, above its result
    rank: noise
    match: ['^\s*# Subtest: ', '^▶ \S']
    examples: ['# Subtest: error handling']

  - id: unittest.test-named
    title: A test's name, above its description and result
    rank: noise
    match: '^test\w* \([\w.]+\)$'
    examples: [test_error (test_tax.TaxTest.test_error)]

  - id: go.logged
    title: What the code logged while a test ran, with -v or -json
    rank: note
    harmless: true
    match: ['^=== RUN   \S+$', '"Test":"[^"]+","Output":"\d{4}/\d\d/\d\d ']
    context: [{after: '^\s*--- (?:PASS|FAIL): ', within: 100, until: '^=== |^(?:ok|FAIL|PASS|panic)\b|^\{'}]
    examples: ["=== RUN   TestTill\n2026/12/29 18:09:18 the till failed\n--- PASS: TestTill (0.00s)"]
