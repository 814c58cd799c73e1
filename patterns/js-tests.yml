# Jest, Vitest, Mocha (which Cypress and Hardhat print as), Jasmine, Karma, AVA, Bun and node:test.
# A lookahead holds the captures where the line's only rare text is its mark.
patterns:
  - id: jest.failed
    title: &title ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?=(?:\S{1,80}(?: \S{1,40})?:)?\s+● (?P<test>(?:\S.* › )?(?P<case>\S.*))$)[^●]*● '
    unless: '● (?:Console$|Test suite failed to run|(?:Validation|Deprecation) (?:Warning|Error)|process\.exit called|Multiple configs|Cannot log after tests)'
    context:
      - {after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*(?P<message>\S.*)', within: 2, presence: required}
      - &jest-detail
        after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*+(?!at |>? *\d* ?\|)(?P<detail>\S.*)'
        within: 400
        # Jest indents all of a report, so a line at the margin is something else's.
        until: &jest-next
          - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*(?:● |(?:PASS|FAIL) |LOGGING RETRY |console\.\w+(?: \S+:\d+)?$|› \d+ snapshot)'
          - '^(?!\S{1,80}(?: \S{1,40})?:(?:  |$))\S'
          - 'Test Suites: |Tests: +\d+ failed, '
        all: true
      - &marked {after: '^(?:\S{1,80}(?: \S{1,40})?:)?\s+> *\d+ \| (?P<statement>.+)', within: 400, until: *jest-next}
      - &frame
        after: '^(?:\S{1,80}(?: \S{1,40})?:)?\s+(?:at|❯) (?!.*(?:node_modules|node:|internal/))(?:.* \(?)?(?:file://)?(?P<file>(?:[A-Z]:)?[^\s:()]+):(?P<line>\d+):\d+\)?$'
        within: 100
        until: *jest-next
      - before: '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL +(?:\S+ +)*?(?:\./)?(?P<suite>\S{1,400}\.\w+)(?: \(.*\))?$'
        within: 400
        until: '^(?:\S{1,80}(?: \S{1,40})?:)?\s*(?:PASS |Test Suites: )'
        shared: true
    identity: &in-suite ['{suite} › {test}', '{test}']
    block: {until: *jest-next, within: 400}
    advice: &advice Run the test locally. If the new behaviour is right, update the test or its snapshot.
    command: ['npx jest --runTestsByPath {suite} -t {case:regex}', 'npx jest -t {case:regex}']
    examples:
      - log: "  ● cart › adds tax\n\n    expect(received).toBe(expected)\n\n      at Object.toBe (cart.test.js:2:39)"
        captures: {test: cart › adds tax, case: adds tax, file: cart.test.js, line: 2}
      - log: |
          FAIL web ./cart.test.js (5.1 s)
            ● adds tax

              till is closed
              since noon

                1 | test('adds tax', () => {
              > 2 |   open(till);
                  |   ^
        captures: {suite: cart.test.js, statement: open(till);, detail: "till is closed\nsince noon"}
    counter-examples: ["  ● Console\n\n    console.log"]

  # A file is not one of the tests that Jest counts, so these two capture no `test`.
  - id: jest.suite-failed
    title: &suite-title ['{suite} could not run: {message}', 'A test file could not run: {message}']
    category: test
    match: '● Test suite failed to run'
    context:
      # Where the reason is known, its line is the one to show.
      - after: &reasons
          - '^(?:\S{1,80}(?: \S{1,40})?:)?    (?P<message>\w*Error: .+)'
          - '^(?:\S{1,80}(?: \S{1,40})?:)?    (?P<message>Cannot find module ''(?P<name>[^'']+)''.*)'
          - '^(?:\S{1,80}(?: \S{1,40})?:)?    (?P<message>(?:Your test suite must contain|Could not locate module|A jest worker process|Jest worker encountered) .+)'
        within: 60
        until: '● |^\s+at '
        presence: forbidden
      - &suite {before: '\bFAIL +(?:\S+ +)*?(?:\./)?(?P<suite>(?P<file>\S{1,400}\.\w+))(?: \(.*\))?$', within: 400, shared: true}
      - {after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*(?P<message>\S.*)', within: 2}
      - *jest-detail
    block: {until: *jest-next, within: 400}
    not-run: &suite-not-run ['the tests in {suite}', the tests of a file that could not be loaded]
    advice: &suite-advice The file failed to load, so none of its tests ran.
    command: npx jest --runTestsByPath {file}
    examples:
      - log: "FAIL tax.test.js\n  ● Test suite failed to run\n\n    till is closed"
        captures: {suite: tax.test.js, message: till is closed}

  - id: jest.suite-error
    title: *suite-title
    category: test
    match: *reasons
    context:
      - {before: '● Test suite failed to run', within: 60, until: '● (?!Test suite)|^\s+(?:at |\w*Error: |Cannot find module )', presence: required}
      - *suite
      - *jest-detail
      - *marked
    block: {until: *jest-next, within: 400}
    not-run: *suite-not-run
    advice: *suite-advice
    command: npx jest --runTestsByPath {file}
    examples:
      - log: "FAIL tax.test.js\n  ● Test suite failed to run\n\n    Cannot find module './rates' from 'tax.test.js'"
        captures: {suite: tax.test.js, name: ./rates}
      - log: "  ● Test suite failed to run\n\n    Jest encountered an unexpected token\n\n    SyntaxError: Unexpected token (1:11)"
        captures: {message: 'SyntaxError: Unexpected token (1:11)'}

  # Printed above the file's result, with `logErrorsBeforeRetry`, however the test ended.
  - id: jest.retried
    title: &run-again '{test} was run again'
    category: test
    rank: retried
    match: '^\s*(?P<attempt>LOGGING RETRY ERRORS) +(?P<test>.+)'
    context:
      - {after: '^\s*(?:PASS|FAIL) +(?:\S+ +)*?(?:\./)?(?P<suite>\S{1,400}\.\w+)(?: \(.*\))?$', within: 400, until: '^Test Suites: ', shared: true}
    identity: *in-suite
    examples:
      - {log: " LOGGING RETRY ERRORS  calls the webhook\n RETRY 1\n\nPASS ./pay.test.js", captures: {suite: pay.test.js}}

  - id: jest.progress
    title: *title
    category: test
    match:
      - '^(?=\s+✕ (?P<test>.+?)(?: \(\d+ ?m?s\))?$)\s+✕ '
      - '^(?=\s+× (?:\|\S+\| )?(?P<test>.+?) (?:\d+ms(?: \(retry x\d+\))?|\(\d+ ?ms\))$)\s+× '
    # Alone, it does not say how the test failed.
    generic: true
    advice: *advice
    examples:
      - {log: '    ✕ adds tax (7 ms)', captures: {test: adds tax}}
      - {log: '   × cart > adds tax 12ms', captures: {test: cart > adds tax}}

  # jest-light-runner, which leaves out the bullet.
  - id: jest.plain-failed
    title: *title
    category: test
    match: '^    (?P<message>\w*Error: .+)'
    context:
      - {before: '^(?!FAIL |PASS |\d+\) )(?P<test>\S.*)', within: 1, presence: required}
      - {before: '^FAIL (?:\S+ )?(?P<file>\S{1,400}\.[cm]?[jt]sx?)\b', within: 400, until: '^PASS |^Test Suites: |● ', presence: required}
      - {after: '^    (?P<detail>(?:Expected|Received)\b.*|[-+] .*)', within: 100, until: '^\S', all: true}
    block: {until: '^\S', within: 400}
    advice: *advice
    command: npx jest --runTestsByPath {file}
    examples:
      - log: "FAIL cart.test.js\ncart > adds tax\n    Error: expect(received).toBe(expected)"
        captures: {test: cart > adds tax, file: cart.test.js}

  # Reporters other than the default may print an assertion without its test's name.
  - id: jest.assertion
    title: 'An assertion failed: {message}'
    category: test
    rank: symptom
    explained-by: [test]
    match: '^\s*(?:::error [^:]*(?::[^:]+)*::)?(?:Error: )?(?P<message>expect\((?:received|jest\.fn\(\))\)\..*)'
    context:
      - {before: '^\s*RETRY \d+$', within: 2, presence: forbidden}
      - {after: '^\s*(?P<detail>(?:Expected|Received)\b.*|[-+] .*)', within: 100, until: '^\s+at |expect\(received', all: true}
      - {<<: *frame, until: 'expect\(received'}
    generic: true  # the same words may come from any test
    advice: Run the tests locally, with the default reporter.
    examples: ["##[error]expect(received).toBe(expected)\n\nExpected: 100\nReceived: 90"]

  - id: jest.configuration
    title: 'The tests could not start: {message}'
    category: config
    match: ['● (?P<message>Validation Error):', '^(?P<message>No (?:tests|test files) found), exiting with code 1']
    context: [{after: '^\s*(?P<detail>\S.*)', within: 2}]
    advice: Check the test runner's configuration, and the paths given to it.
    not-run: the tests
    examples: ['● Validation Error:', 'No tests found, exiting with code 1']

  - id: vitest.failed
    title: *title
    category: test
    match:
      - &vitest-test '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL  +(?:\S+(?: \(\w+\))? +)?(?P<test>(?P<file>\S{1,400}\.\w+) > (?:.* > )?(?P<case>.+))$'
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL  +(?:\S+ +)?(?P<test>(?P<file>\S{1,400}\.\w+)) \[ \S+ \]$'
    context:
      # Tests that failed alike are listed together, above their one error.
      - {after: '^(?!.*FAIL  )(?P<message>\S.*)', within: 200, until: &vitest-next '⎯⎯|^ +Test Files  '}
      - {after: '^(?!.*FAIL  | ❯ |\s+\d*\|)\s*(?P<detail>\S.*)', within: 400, until: *vitest-next, all: true}
      - {after: '^ ❯ \S+\.(?:test|spec)\.\w+:(?P<line>\d+):\d+$', within: 100, until: *vitest-next}
    # An error's other properties come below a rule of their own.
    block: {until: ['⎯\[\d+/\d+\]⎯|⎯ [A-Z]', '^ +Test Files  '], within: 400}
    advice: *advice
    command: ['npx vitest run {file} -t {case:regex}', 'npx vitest run {file}']
    examples:
      - log: " FAIL  cart.test.ts > cart > adds tax\nAssertionError: expected 90 to be 100"
        captures: {file: cart.test.ts, case: adds tax, message: 'AssertionError: expected 90 to be 100'}
      - ' FAIL  tax.test.ts [ tax.test.ts ]'

  - id: vitest.statement
    title: The source line above Vitest's caret
    category: test
    rank: detail
    match: '^ {4,}   \| +\^$'
    context:
      - {before: '^ +\d+\| (?P<statement>.+)', within: 1, presence: required}
      - {before: *vitest-test, within: 400, until: '⎯⎯', presence: required}
    examples:
      - log: " FAIL  cart.test.ts > adds tax\n      2|   open(till);\n       |   ^"
        captures: {test: cart.test.ts > adds tax, statement: open(till);}

  - id: vitest.retried
    title: &retried '{test} passed when retried'
    category: test
    rank: retried
    match: '^\s+✓ (?:\|\S+\| )?(?P<test>.+?) +(?:\d+ ?ms )?\(retry x(?P<attempt>\d+)\)'
    context:
      # The verbose reporter has the file in the name, and no heading.
      - {before: '^ [✓❯] (?:\|\S+\| )?(?P<suite>\S{1,400}\.\w+) +\(\d+ tests?\b', within: 400, until: '^ [✓×] \S+ > ', shared: true}
    identity: ['{suite} > {test}', '{test}']
    examples:
      - log: " ❯ pay.test.js (2 tests | 1 failed) 10ms\n   ✓ hooks > webhook 7ms (retry x1)"
        captures: {suite: pay.test.js, test: hooks > webhook}
    counter-examples: ['   × hooks > webhook 7ms (retry x1)']

  - id: vitest.unhandled
    title: 'An error escaped the tests: {message}'
    category: exception
    match: &escaped '⎯ (?:Unhandled Rejection|Uncaught Exception|Unhandled Error|Startup Error) ⎯'
    context: [{after: '^(?P<message>\S.*)', within: 2}]
    block: {until: '⎯⎯'}
    signature: '{message}'
    advice: Await the promise, or clear the timer, that outlives its test.
    examples: ["⎯⎯⎯ Unhandled Rejection ⎯⎯⎯\nUnknown Error: cart is closed"]

  # The same, found by its error, which is then the line that is shown.
  - id: vitest.unhandled-error
    title: 'An error escaped the tests: {message}'
    category: exception
    match: '^(?P<message>\w*Error: .+)'
    context: [{before: *escaped, within: 1, presence: required}]
    block: {until: '⎯⎯'}
    signature: '{message}'
    advice: Await the promise, or clear the timer, that outlives its test.
    examples: ["⎯⎯⎯ Unhandled Rejection ⎯⎯⎯\nError: cart is closed"]

  - id: mocha.failed
    title: *title
    category: test
    # The error below the numbered heading is the line to show.
    match: &mocha-error '^\s+(?P<message>(?:Uncaught )?\w*(?:Error|Exception)\b.*|Timed out retrying.*)'
    context:
      - {before: '^\s+(?:\d+\) +)?(?!Message:|Stack:)(?P<test>\S.*):$', within: 2, until: '^\s+\w*Error:', presence: required}
      - {before: '^\s+\d+\)(?: +(?P<suite>.*[^:])| .*)?$', within: 14, until: '^\s+at ', presence: required}
      - {before: '^\s++(?P<describe>.*[^:])$', within: 14, until: &mocha-heading '^\s+\d+\)(?: |$)', all: true}
      - &mocha-detail
        after: '^\s*(?P<detail>\S.*)'
        within: 200
        until: &mocha-end
          - '^\s+(?:at |\d+\)(?: |$)|\(Results\)|ELIFECYCLE)'
          - '^(?:npm |error Command|lerna |make\b|-{5}|={5}|Process completed|The command |travis_|\[\d\d:|[>$] )'
        all: true
      - {<<: *frame, until: *mocha-heading}
    identity: &nested ['{suite} › {describe} › {test}', '{suite} › {test}', '{test}']
    # Node's `assert` leaves its comparison at the margin.
    block: &mocha-report {until: [*mocha-heading, '^(?![-+] |\.\.\.|\S.* !?==? )\S'], within: 400}
    advice: *advice
    command: &mocha-command npx mocha -f {test}
    examples:
      - log: "  1) cart\n       adds tax:\n     AssertionError: expected 90 to equal 100\n      at Context.<anonymous> (test/cart.js:5:28)"
        captures: {test: adds tax, suite: cart, file: test/cart.js, line: 5}
      - log: "  1) cart\n       in France\n         adds tax:\n\n      AssertionError: Expected equal values:\n\n1 !== 2"
        captures: {suite: cart, describe: in France, test: adds tax, detail: 1 !== 2}
      - log: "  1) cart adds tax:\n     Error: timeout of 2000ms exceeded"
        captures: {test: cart adds tax}
      - "  1) Cart\n       adds tax:\n\n      Timed out retrying after 4000ms"
      - "  1)\n       adds tax:\n     AssertionError: expected 90 to equal 100"

  # What was thrown is no `Error`, as with Chai's and Should's messages in a browser.
  - id: mocha.failed-plainly
    title: *title
    category: test
    match: '^(?=  \d+\) +(?:(?P<test>.+):|(?P<suite>.+))$)  \d*(?:0\) |1\) |2\) |3\) |4\) |5\) |6\) |7\) |8\) |9\) )'
    context:
      - {before: '^  \d+ failing$', within: 400, until: '^  \d+ passing', presence: required, shared: true}
      - {after: *mocha-error, within: 14, until: '^ {0,6}(?!\s|(?:Uncaught )?\w*(?:Error|Exception)\b|Timed out retrying)\S', presence: forbidden}
      - {after: '^ {5,6}(?P<message>\S.*)', within: 14, until: *mocha-heading, presence: required}
      - {after: '^ {7,}(?P<test>\S.*):$', within: 14, until: &mocha-message '^ {0,6}\S'}
      - {after: '^ {7,}(?P<describe>\S.*[^:])$', within: 14, until: *mocha-message, all: true}
      - *mocha-detail
    identity: *nested
    block: *mocha-report
    advice: *advice
    command: *mocha-command
    examples:
      - log: "  1 failing\n\n  1) cart\n       adds tax:\n     no rates"
        captures: {suite: cart, test: adds tax, message: no rates}
    counter-examples: ["  1 failing\n\n  1) cart\n       adds tax:\n     Error: no rates"]

  - id: mocha.could-not-load
    title: 'Mocha could not load the tests: {message}'
    category: exception
    match: '^\s*Exception during run: (?P<message>(?:Error: Cannot find module ''(?P<name>[^'']+)'')?.*)'
    context: [{after: '^(?P<detail>\w*Error\b.*)', within: 6}]
    block: {until: '^\}$|^(?:npm |Process completed)'}
    not-run: the tests
    advice: A test file, or something that it imports, failed to load.
    examples: [{log: " Exception during run: Error: Cannot find module './rates'", captures: {name: ./rates}}]

  - id: cypress.retried
    title: *run-again
    category: test
    rank: retried
    match: '^\s+\(Attempt (?P<attempt>\d+) of \d+\) (?P<test>.+)'
    examples: [{log: '    (Attempt 1 of 3) adds tax', captures: {test: adds tax}}]

  - id: jasmine.failed
    title: *title
    category: test
    match: '^\s+Message:$'
    context:
      - {before: '^\s*(?:\d+\)|Suite error:) (?P<test>.+)', within: 1, presence: required}
      - {after: '^\s+(?P<message>\S.*)', within: 1}
      - {after: '^    \s*(?P<detail>\S.*)', within: 30, until: '^\s*(?:Stack:|\d+\) |\d+ specs?, )', all: true}
      - {<<: *frame, until: &jasmine-next '^\s*(?:\d+\) |\d+ specs?, |Pending:|Suite error: )'}
    block: {until: *jasmine-next}
    advice: *advice
    command: npx jasmine --filter={test:regex}
    examples: [{log: "1) cart adds tax\n  Message:\n    Expected 90 to be 100.", captures: {test: cart adds tax}}]

  - id: karma.failed
    title: *title
    category: test
    match: '^\s*(?:Chrom|Headless|Firefox|PhantomJS|Safari|Edge|Electron|IE )[^()]*\([^()]+\) (?P<test>.+) FAILED$'
    context:
      - {after: '^\s+(?P<message>\S.*)', within: 1}
      - &karma-detail {after: '^\t\s*+(?!at |\S*@\S+:\d)(?P<detail>\S.*)', within: 100, until: '^(?!\t|$)', all: true}
    block: {until: '^\S', within: 400}
    advice: *advice
    examples:
      - log: "Chrome Headless 120.0 (Linux x86_64) cart adds tax FAILED\n\tExpected 90 to be 100."
        captures: {test: cart adds tax, message: Expected 90 to be 100.}

  # karma-mocha-reporter's list of failed tests, where the browser follows each name.
  - id: karma.listed
    title: *title
    category: test
    match: '^      +(?:Chrom|Headless|Firefox|PhantomJS|Safari|Edge|Electron|IE )[^()]*\([^()]+\)$'
    context:
      - {before: '^\s+[✖✗×] (?P<test>.+)', within: 1, presence: required}
      - &outermost {before: '^  (?P<suite>[^\s✖✗×✓✔].*)', within: 400, until: '^FAILED TESTS:', shared: true}
      # Only indentation shows what a test is nested in.
      - {before: '^    (?P<second>[^\s✖✗×✓✔].*)', within: 400, until: '^  \S|^    [✖✗×✓✔]', shared: true}
      - {before: '^      (?P<third>[^\s✖✗×✓✔].*)', within: 400, until: '^ {2,4}\S|^      [✖✗×✓✔]', shared: true}
      - {after: '^\s+(?P<message>(?!Chrom|Headless|Firefox|PhantomJS|Safari|Edge|Electron|IE )\S.*)', within: 6, until: '^$'}
      - {after: '^\s++(?!at |\S*@\S+:\d)(?P<detail>.+)', within: 100, until: '^$', all: true}
    identity: ['{suite} › {second} › {third} › {test}', '{suite} › {second} › {test}', '{suite} › {test}', '{test}']
    block: {until: '^$'}
    advice: *advice
    examples:
      - log: "  cart\n    ✖ adds tax\n      Chrome Headless 120.0 (Linux 0.0.0)\n    Expected 90 to be 100."
        captures: {suite: cart, test: adds tax, message: Expected 90 to be 100.}

  - id: karma.spec-failed
    title: *title
    category: test
    match: '^(?=\s+✗ (?P<test>.+))\s+✗ '
    context:
      - {after: '^\t(?P<message>\S.*)', within: 1, presence: required}
      - *karma-detail
      - *outermost
    identity: *in-suite
    block: {until: '^(?!\t)', within: 400}
    advice: *advice
    examples: [{log: "  cart\n    ✗ adds tax\n\tExpected 90 to be 100.", captures: {suite: cart, test: adds tax}}]

  - id: karma.outside-tests
    title: 'An error escaped the tests: {message}'
    category: exception
    match: '^(?:Chrom|Headless|Firefox|PhantomJS|Safari|Edge|Electron|IE )[^()]*\([^()]+\) ERROR$'
    context:
      - {after: '^  +(?!An error was thrown in afterAll$|\{$)(?P<message>\S.*)', within: 2, presence: required}
      - {after: '^  \s*+(?!at )(?P<detail>.+)', within: 30, until: '^(?!  )', all: true}
    block: {until: '^(?!  )'}
    signature: "{message}\n{detail}"
    advice: A file failed to load, or a hook or a timer threw outside any test.
    examples:
      - log: "Chrome Headless 120.0 (Linux 0.0.0) ERROR\n  An error was thrown in afterAll\n  Error: till is closed"
        captures: {message: 'Error: till is closed'}

  - id: karma.browser-lost
    title: 'Karma lost its browser: {message}'
    category: crash
    rank: symptom
    generic: true
    match: '(?P<message>Disconnected(?: \(\d+ times\))?,? (?:because no message|reconnect failed|Client disconnected).*|\w+ failed \d+ times \((?:cannot start|timeout|crashed)\)\. Giving up|No binary for \w+ browser on your platform)'
    advice: Check that the browser is installed and runs headless. A hung test also disconnects it.
    examples: ['Disconnected, because no message in 30000 ms.']

  - id: ava.failed
    title: *title
    category: test
    match: '^\s+[✘✖] \[fail\]: (?P<test>.+?)(?: (?P<message>Error thrown in test|Rejected promise returned by test))?$'
    # What went wrong is printed far below, where it cannot be tied to this line.
    generic: true
    block: {until: '^  (?:[✘✖] \[fail\]|\d+ tests? failed)', within: 400}
    advice: *advice
    command: npx ava --match {test}
    examples: ['  ✘ [fail]: adds tax']

  - id: bun.failed
    title: *title
    category: test
    match: &bun-failed '^\(fail\) (?P<test>.+?)(?: \[[\d.]+m?s\])?$'
    context:
      - &bun-list {before: '^\d+ tests? failed:$', within: 400, until: '^(?!\(fail\) |\d+ tests? failed:)', presence: forbidden}
      # Its report is above it, back to the last result or the file's heading.
      - before: '^(?P<message>(?:error|\w+Error): .+)'
        within: 200
        until: &bun-last ['^\((?:pass|fail|skip|todo)\) |^\d+ tests? failed|^-{20,}$', &bun-file '^(?:##\[group\]|::group::)?(?P<suite>\S{1,400}\.[cm]?[jt]sx?):$']
      - {before: '^(?P<detail>(?:Expected|Received)[a-z ]*: .+|[-+] .+|(?:error|\w+Error): .+)', within: 200, until: *bun-last, all: true}
      - {before: '^ *\d+ \| ', within: 200, until: *bun-last, all: true}
      - {before: '^ +at (?!.*node_modules)(?:.* \()?(?P<file>(?:[A-Z]:)?[^\s:()]+):(?P<line>\d+):\d+\)?$', within: 200, until: *bun-last}
      - {before: *bun-file, within: 400, until: '^\d+ tests? failed', shared: true}
    identity: *in-suite
    advice: *advice
    command: bun test {suite}
    examples:
      - "error: expect(received).toBe(expected)\n(fail) cart > adds tax [0.31ms]"
      - log: "cart.test.js:\n2 |   open(till);\nerror: no till\n      at <anonymous> (cart.test.js:2:3)\n(fail) opens [0.31ms]"
        captures: {suite: cart.test.js, message: 'error: no till', line: 2}

  - id: bun.test-listed
    title: A failed test, in the list that closes a long run
    category: test
    rank: detail
    match: *bun-failed
    context: [{<<: *bun-list, presence: required, shared: true}]
    examples: ["1 tests failed:\n(fail) opens [0.31ms]"]

  - id: node-test.failed
    title: *title
    category: test
    match: '^(?=\s*✖ (?P<test>.+) \([\d.]+ms\)$)\s*✖ '
    context:
      # A suite that only holds a failed test has no error below it.
      - {after: '^\s+(?!''test failed''$)(?P<message>[^\s✖✔▶﹣].*)', within: 1, presence: required}
      - {after: '^\s++(?!at )(?P<detail>.+)', within: 100, until: &spec-next '^\s*[✖✔▶ℹ﹣] |^\S', all: true}
      - {before: '^test at (?P<suite>\S+):\d+:\d+$', within: 1}
      - {<<: *frame, until: *spec-next}
    identity: *in-suite
    block: {until: *spec-next}
    advice: *advice
    command: node --test --test-name-pattern={test:regex}
    examples: ["✖ adds tax (4.08ms)\n  AssertionError [ERR_ASSERTION]: 90 == 100"]

  - id: node-test.progress  # newer versions give the error only in the list that closes the run
    title: '{case} failed'
    category: test
    rank: roll-up
    match: '^(?=\s*✖ (?P<case>.+) \(\d+\.\d+ms\)$)\s*✖ '
    context: [{after: '^\s+[^\s✖✔▶﹣]', within: 1, presence: forbidden}]
    advice: *advice
    examples: ["  ✖ adds tax (4.08ms)\n✖ cart (4.52ms)"]

  - id: node-test.file-died
    title: '{suite} failed outside any test'
    category: test
    rank: roll-up
    match: '^(?=\s*✖ (?P<suite>.+) \([\d.]+ms\)$)\s*✖ '
    context: [{after: '^\s+''test failed''$', within: 1, presence: required}]
    advice: What the file printed is further up in the log.
    examples: ["✖ test/cart.js (55.03ms)\n  'test failed'"]

  - id: deno.test-failed
    title: *title
    category: test
    match: '^(?P<test>.+) => \./(?P<file>\S{1,400}):(?P<line>\d+):\d+$'
    context:
      - {after: '^error: (?P<message>.+)', within: 1, presence: required}
      - {after: '^(?P<detail>[-+] .*|Caused by: .+)', within: 400, until: &deno-next [' => \./', '^ FAILURES$', '^\./\S+ \(uncaught error\)'], all: true}
    identity: ['{file} › {test}']
    block: {until: *deno-next, within: 400}
    advice: *advice
    command: deno test {file} --filter {test}
    examples: ["adds tax => ./cart_test.ts:3:6\nerror: AssertionError: Values are not equal."]

  - id: deno.test-listed
    title: A failed test, in the list that closes the run
    category: test
    rank: detail
    match: '^(?P<test>.+) => \./(?P<file>\S{1,400}):\d+:\d+$'
    context: [{before: '^ FAILURES$', within: 400, until: '^ ERRORS$', presence: required, shared: true}]
    identity: ['{file} › {test}']
    examples: [" FAILURES\n\nadds tax => ./cart_test.ts:3:6"]

  - id: playwright.failed
    title: ['{test} in {file} failed: {message}', '{test} in {file} failed']
    category: test
    match: '^(?=\s+\d+\) (?:(?P<project>\[[^\]]+\]) › )?(?P<file>\S{1,400}):(?P<line>\d+):\d+ › (?P<test>.+?)(?: [─=]+)?$)[^›]* › '
    context:
      - {after: '^    (?P<message>\S.*)', within: 2}
      - after:
          - '^    (?!> *\d+ \||attachment #|Error Context: |Usage:|───|\S+\.(?:png|zip|webm|md|txt|json)$)(?P<detail>\S.*)'
          # Of the call log, what it waited for and why, up to the second attempt, since their number varies.
          - '^ {6}(?:- )?(?P<detail>waiting for (?!element).+|navigating to .+|[→←] .+|\d+ pixels .+)'
          - '^ {8,}- (?P<detail>element (?:is not|is outside|was detached).*|.* intercepts pointer events)'
        within: 200
        until:
          - &first-attempt '^\s+Retry #|^  \d+(?:\) | (?:failed|flaky|passed|skipped|interrupted)\b)'
          - '^ {6,}(?:- |\d+ × )retrying '
        all: true
      - {after: '^    > *\d+ \| (?P<statement>.+)', within: 200, until: *first-attempt, all: true}
    # The line is left out, since it moves with any edit above the test.
    identity: &placeless ['{project} › {file} › {test}', '{file} › {test}']
    block: {until: '^  \d+(?:\) | (?:failed|flaky|passed|skipped|interrupted)\b)', within: 400}
    advice: Run the test locally, or open its trace from the job's artifacts.
    command: npx playwright test {file}:{line}
    examples:
      - log: "  1) [chromium] › cart.spec.ts:2:1 › adds tax ─────\n\n    Error: expect(received).toBe(expected)"
        captures: {project: '[chromium]', test: adds tax, file: cart.spec.ts, line: 2}
      - log: |
          Running 1 test using 1 worker
            1) cart.spec.ts:2:1 › pays ─────

              TimeoutError: locator.click: Timeout 500ms exceeded.
              Call log:
                - waiting for locator('#pay')
                  5 × retrying click action
                    - waiting 20ms

              > 8 |     await pay.click();
        captures:
          detail: "TimeoutError: locator.click: Timeout 500ms exceeded.\nCall log:\nwaiting for locator('#pay')"
          statement: await pay.click();

  - id: playwright.flaky
    title: *retried
    category: test
    rank: retried
    match: '^(?=    (?:(?P<project>\[[^\]]+\]) › )?(?P<file>\S{1,400}):\d+:\d+ › (?P<test>.+?)(?: [─=]+)?$)[^›]* › '
    context: [{before: '^  \d+ flaky$', within: 100, until: '^(?!    \S)(?!  \d+ flaky$)', presence: required}]
    identity: *placeless
    examples: ["  1 flaky\n    cart.spec.ts:3:1 › loads ─────"]
    counter-examples: ["  1 failed\n    cart.spec.ts:3:1 › loads ─────"]

  - id: cypress.could-not-start
    title: Cypress could not start
    category: config
    match: '^(?:Cypress (?:failed to verify that your server|could not verify that this server) is running|The cypress npm package is installed, but the Cypress binary is missing)'
    advice: Check that the job starts the server and installs the Cypress binary before the tests.
    examples: ['Cypress failed to verify that your server is running.']

  - id: playwright.could-not-start
    title: 'Playwright could not start: {message}'
    category: config
    rank: symptom
    match:
      - 'browserType\.launch\w*: (?P<message>Executable doesn''t exist)'
      - '^Error: (?P<message>Timed out waiting \d+ms from config\.webServer|Process from config\.webServer (?:was not able to start|exited early))'
    advice: Run `npx playwright install --with-deps` first, and check that the `webServer` command starts.
    examples: ["Error: browserType.launch: Executable doesn't exist at /cache/chrome", 'Error: Timed out waiting 60000ms from config.webServer.']

  - id: tap.failed
    title: *title
    category: test
    match: '^\s*not ok \d+(?: -)? (?P<test>.+?)(?: # time=\S+| in \d+m?s(?:ec)?)?$'
    unless: '# (?:TODO|SKIP|todo|skip)'
    context:
      - {before: '^\s*(?:TAP version|1\.\.\d|(?:not )?ok \d|# |\.\.\.$)', within: 100, presence: required, shared: true}
      - {after: &operator '^    operator: ', within: 2, presence: forbidden}
      - {after: 'failureType: ''subtestsFailed''', within: 6, until: &tap-next '^\s*(?:(?:not )?ok \d|1\.\.\d|\.\.\.$)', presence: forbidden}
      - after: '^\s+(?:error|message): (?![|>])(?P<message>.+)|^#\s+(?P<message>`.+ failed.*)'
        within: 20
        until: *tap-next
      - {after: '^ {4,}(?!\w+:(?: |$)|---)(?P<message>\S.*)', within: 8, until: [*tap-next, 'stack: ']}  # below `error: |-`
      - after: '^#? {2,}+(?!(?:duration_ms|location|type|failureType|at|line|column|file\w*|\w+Number): |at |---|.*:\d+:\d+|.* line \d)(?P<detail>\S.*)'
        within: 100
        until: ['^\s*(?:(?:not )?ok \d|1\.\.\d|\.\.\.$|stack:)']
        all: true
      - after: '(?:location: ''|at: .*\(|in test file (?:\./)?)(?P<file>[^\s:,]+)(?::|, line )(?P<line>\d+)'
        until: *tap-next
    identity: ['{file} › {test}', '{test}']
    block: {until: *tap-next, within: 400}
    advice: Run the test locally.
    examples:
      - log: "1..1\nnot ok 1 adds tax\n# (in test file cart.bats, line 2)\n#   `[ 90 -eq 100 ]' failed"
        captures: {test: adds tax, file: cart.bats, line: 2}
    counter-examples: ["1..1\nnot ok 1 - refunds # TODO not yet"]

  # tape numbers assertions, below a comment that names their test.
  - id: tape.failed
    title: ['{test} failed: {message}', 'An assertion failed: {message}']
    category: test
    match: '^not ok \d+ (?P<message>.+)'
    unless: '# (?:TODO|SKIP)'
    context:
      - {after: *operator, within: 2, presence: required}
      - {before: '^# (?P<test>.+)', within: 400, shared: true}
      - {after: '^    \s*(?P<detail>\S.*)', within: 100, until: '^    (?:at|stack): |^  \.\.\.$', all: true}
      - {after: '^    at: .*\((?P<file>[^\s:]+):(?P<line>\d+)', within: 100, until: *tap-next}
    block: {until: *tap-next, within: 400}
    advice: Run the test locally.
    examples:
      - log: "# cart\nnot ok 1 adds tax\n  ---\n    operator: equal\n    actual: 90"
        captures: {test: cart, message: adds tax}

  - id: cucumber-js.failed
    title: *title
    category: test
    match: '^\d+\) Scenario: (?P<test>.+) # (?P<file>\S{1,400}\.feature):(?P<line>\d+)$'
    context:
      - {after: '^\s+[✖?] (?P<detail>[^#]+)', within: 60, until: &scenario-end '^\d+(?:\) | scenarios?)', presence: required}
      - {after: '^\s+(?P<message>\w*Error\b.*)', within: 60, until: *scenario-end}
    block: {until: *scenario-end}
    advice: Run the scenario locally.
    command: npx cucumber-js {file}:{line}
    examples: ["1) Scenario: Adds tax # features/cart.feature:3\n   ✖ Then the total is 100 # steps.js:9"]

  - id: js-tests.summary
    title: ['{failures} tests failed', Tests failed]
    category: test
    rank: roll-up
    match:
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*Tests:? +(?P<failures>\d+) failed\b'
      - '^\s+(?P<failures>\d+) (?:failing|tests? failed)$'
      - '^\s*\d+ specs?, (?P<failures>[1-9]\d*) failure'
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*(?:Test Suites:|Test Files|Snapshots:) +\d+ failed'
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL +(?:\./)?(?P<suite>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$'
      - '⎯ Failed (?:Tests|Suites) \d'
      - ': Executed \d+ of \d+ \(\d+ FAILED\)'
      - '^(?=\s+✘ +\d+ .* › )\s+✘ '
      - '^✖ failing tests:'
      - '^(?:# fail|ℹ fail) +[1-9]'
      - '^ \d+ fail$|^  \d+ failed$'
      - '^(?:Error: )?Cypress tests: (?P<failures>\d+) failed|^\s+✖  \d+ of \d+ failed \('
      - '^(?:error: Test failed$|FAILED \| \d+ passed| ERRORS$| FAILURES$)|^[^:]* \.\.\. FAILED \((?:due to|\d+m?s)'
      - '^ › \d+ snapshots? failed'
    examples:
      - {log: 'Tests:       2 failed, 1 passed, 3 total', captures: {failures: 2}}
      - '  2 failing'
      - 'FAIL web/cart.test.js'
      - {"log": "web:test: Tests:       2 failed, 2 total", "captures": {"failures": 2}}
      - 'Cypress tests: 1 failed'

  - id: jest.tally
    title: Jest's count of tests
    rank: note
    match: '^(?:\S{1,80}(?: \S{1,40})?:)?\s*Tests: +(?:(?P<failures>\d+) failed, )?(?:(?P<skipped>\d+) skipped, )?(?:\d+ todo, )?(?:(?P<passed>\d+) passed, )?(?P<total>\d+) total$'
    tally: true
    examples: [{log: 'Tests:       2 skipped, 1 passed, 3 total', captures: {passed: 1, total: 3}}]

  # The total in brackets takes in tests that never ran.
  - id: vitest.tally
    title: Vitest's count of tests
    rank: note
    match: '^(?:\S{1,80}(?: \S{1,40})?:)? +Tests  (?=\d)(?:(?P<failures>\d+) failed(?: \| )?)?(?:(?P<passed>\d+) passed(?: \| )?)?(?:\d+ expected fail(?: \| )?)?(?:(?P<skipped>\d+) skipped(?: \| )?)?(?:\d+ todo)? \(\d+\)$'
    tally: true
    examples: [{log: '      Tests  2 failed | 1 passed | 1 skipped (4)', captures: {failures: 2, passed: 1, skipped: 1}}]

  - id: mocha.tally
    title: Mocha's count of tests
    rank: note
    match: '^\s+(?P<passed>\d+) passing \(\d+\w+\)$'
    context:
      - {after: '^\s+(?P<skipped>\d+) pending$', within: 1}
      - {after: '^\s+(?P<failures>\d+) failing$', within: 2}
    tally: true
    examples: [{log: "  4 passing (21ms)\n  1 pending\n  2 failing", captures: {passed: 4, failures: 2}}]

  - id: playwright.tally
    title: Playwright's count of tests
    rank: note
    match: [&passed '^  (?P<passed>\d+) passed \([\d.]+m?[smh]\)$', '^  (?P<failures>\d+) failed$']
    context:
      - {before: '^  (?P<failures>\d+) failed$', within: 400, until: &counts '^(?!  \d+ [a-z]|    \S)'}
      - {before: '^  (?P<skipped>\d+) skipped$', within: 2, until: *counts}
      - {after: *passed, within: 400, until: *counts, presence: forbidden}  # so that a run is counted once
    tally: true
    examples:
      - {log: "  1 failed\n    cart.spec.ts:2:1 › pays\n  23 passed (1.2m)", captures: {passed: 23, failures: 1}}
      - {log: "  1 failed\n    cart.spec.ts:2:1 › pays", captures: {failures: 1}}

  - id: jasmine.tally
    title: Jasmine's count of tests
    rank: note
    match: '^\s*(?P<total>\d+) (?:spec, |specs, )(?P<failures>\d+) failures?(?:, (?P<skipped>\d+) pending specs?)?$'
    tally: true
    examples: [{log: '3 specs, 0 failures', captures: {total: 3}}]

  - id: tap.tally
    title: The count of tests of node:test or tape
    rank: note
    match: '^(?:# tests |ℹ tests )(?P<total>\d+)$'
    context:
      - {after: '^[#ℹ] pass +(?P<passed>\d+)$', within: 2}
      - {after: '^[#ℹ] fail +(?P<some_failed>[1-9])', within: 3}
      - {after: '^[#ℹ] skipped +(?P<skipped>\d+)$', within: 5}
    tally: true
    examples: [{log: "# tests 4\n# pass  3\n# fail  1", captures: {total: 4, passed: 3}}]

  - id: bun.tally
    title: Bun's count of tests
    rank: note
    match: '^Ran (?P<total>\d+) tests? across \d+ files?\. \['
    context:
      - {before: '^ +(?P<passed>\d+) pass$', within: 8, presence: required}
      - {before: '^ +(?P<skipped>\d+) skip$', within: 8}
      - {before: '^ +(?P<failures>\d+) fail$', within: 8}
      - {before: '^ +(?P<unfinished>\d+ errors?)$', within: 8}
    tally: true
    examples: [{log: " 3 pass\n 1 skip\n 1 fail\nRan 5 tests across 2 files. [5.00ms]", captures: {total: 5, skipped: 1, failures: 1}}]

  - id: bun.coverage-unknown
    title: Bun fails a run for too little coverage without a word
    rank: note
    match: '^File +\| (?P<afterwards>% Funcs) \| % Lines \| Uncovered Line #s$'
    not-run: any coverage threshold of Bun
    keep-going: If there is none, use `only-tests`.
    examples: ['File       | % Funcs | % Lines | Uncovered Line #s']

  - id: deno.tally
    title: Deno's count of tests
    rank: note
    match: '^(?:ok|FAILED) \| (?P<passed>\d+) passed(?: \(\d+ steps?\))? \| (?P<failures>\d+) failed(?: \(\d+ steps?\))?(?: \| (?P<skipped>\d+) ignored)?'
    tally: true
    examples: [{log: 'FAILED | 3 passed | 1 failed | 2 ignored (96ms)', captures: {passed: 3, failures: 1, skipped: 2}}]

  - id: js-tests.bail
    title: The test runner stops at a failure
    rank: note
    match:
      - '(?:jest |mocha |vitest |bun test |react-scripts test |npm test |npm run test|yarn test|pnpm test)[^&|;]*--bail(?:[= ]1|=true)?(?: (?!\d)|$)'
      - '(?:jest |mocha )(?:[^\s&|;]+ +)*?-b(?: |$)'
    not-run: the tests after the first failure
    keep-going: &no-bail Leave out `--bail`, and `bail` in the runner's settings.
    examples:
      - '> mocha --bail test/'
      - 'npx vitest run --bail=1'
      - 'npm test -- --bail'
    counter-examples:
      - 'jest --bail=0'
      - 'vitest --bail 5'

  - id: jest.bailed
    title: Jest's count of the files that it ran, and of all
    rank: note
    match: '^(?:\S{1,80}(?: \S{1,40})?:)?\s*Test Suites: (?P<counts>\d+ failed, (?:\d+ \w+, )*)\d+ of (?P<planned>\d+) total$'
    not-run: the tests after the first failure
    keep-going: *no-bail
    examples: [{log: 'Test Suites: 1 failed, 1 skipped, 1 of 3 total', captures: {planned: 3}}]

  - id: vitest.bailed
    title: Vitest's count of what it ran, and of all
    rank: note
    match: '^(?:\S{1,80}(?: \S{1,40})?:)? +(?:Test Files|Tests)  (?P<counts>\d+ failed[\w |]*) \((?P<planned>\d+)\)$'
    not-run: the tests after the first failure
    keep-going: *no-bail
    examples: [{log: ' Test Files  1 failed | 1 passed (3)', captures: {counts: 1 failed | 1 passed, planned: 3}}]

  # Set to bail in their settings, these two print just what they would had that test been the last.
  - id: mocha.ended-on-failure
    title: Mocha's only failure is its last test
    rank: note
    match: '^\s+(?P<perhaps>\d+) passing \(\d+\w+\)$'
    context:
      - {after: '^\s+1 failing$', within: 2, presence: required}
      - {before: ['^\s+1\) \S', '^  [.․,]*!$'], within: 100, until: '^\s+(?:[✓✔√-] |\d+ passing )', presence: required}
    not-run: any tests after the first failure
    keep-going: *no-bail
    examples: ["    ✔ adds\n    1) rounds\n\n  1 passing (7ms)\n  1 failing"]
    counter-examples: ["    1) rounds\n    ✔ adds\n\n  1 passing (7ms)\n  1 failing"]

  - id: jasmine.ended-on-failure
    title: Jasmine's only failure is its last spec
    rank: note
    match: '^(?P<perhaps>\d+) specs?, 1 failure\b'
    context: [{before: '^[.*]*F$', within: 400, until: '^Started$|^[.*F]*[.*]$', presence: required}]
    not-run: any specs after the first failure
    keep-going: Leave out `stopOnSpecFailure`.
    examples: ["Started\n.F\n\n2 specs, 1 failure"]
    counter-examples: ["Started\n.F.\n\n3 specs, 1 failure"]

  - id: vitest.suite-failed
    title: A file or a suite failed before its tests
    rank: note
    match: '⎯ Failed Suites \d+ ⎯'
    not-run: the tests of the failed suites
    examples: ['⎯⎯⎯⎯⎯⎯ Failed Suites 2 ⎯⎯⎯⎯⎯⎯⎯']

  - id: js-tests.hook-failed
    title: A hook failed, so its tests were left out
    rank: note
    match:
      - '^\s+(?:\S.* )?"(?:before all|before each|after each)" hook\b.*:$'
      - '^\s+Not run because a beforeAll function failed'
      - '^\s+(?:error: )?''test did not finish before its parent and was cancelled''$'
      - 'Exceeded timeout of \d+ ?ms for a hook'
    not-run: the tests after a failed hook
    examples:
      - '       "before each" hook for "opens":'
      - '    Not run because a beforeAll function failed.'
    counter-examples: ['       "after all" hook for "opens":']

  # Jest reports a failed hook as each of its tests, and only the source that it quotes tells them apart.
  - id: jest.hook-failed
    title: A hook failed, so its tests did not begin
    rank: note
    match: '^ +>? *\d+ \|.*\bbefore(?:All|Each)\('
    context:
      - {before: '^ +> *\d+ \|', within: 3, until: '^\s*$', presence: forbidden}
      - {after: '^ +> *\d+ \||^ +\| +\^', within: 2, until: '\| *(?:\}\)|(?:it|test)\b)', presence: required}
    not-run: the tests after a failed hook
    examples: ["      2 |   beforeAll(() => {\n    > 3 |     throw new Error('no db')"]
    counter-examples: ["      2 |   beforeEach(reset)\n      3 |   it('adds', () => {\n    > 4 |     expect(1).toBe(2)"]

  - id: js-tests.fail-fast
    title: The test runner stops at a failure
    rank: note
    match:
      - '(?:jasmine |\bava |deno test )(?:[^\s&|;]+ +)*?--fail-fast(?:=\d+)?(?: |$)'
      - '^\s+`--fail-fast` is on\.'
    not-run: the tests after the first failure
    keep-going: Leave out `--fail-fast`.
    examples:
      - 'npx jasmine --fail-fast'
      - '  `--fail-fast` is on. At least 2 tests were skipped.'

  - id: ava.stopped
    title: AVA did not finish its tests
    rank: note
    match: '^  \d+ (?:uncaught exceptions?|hooks? failed|tests? remained pending after a timeout)$'
    not-run: the remaining tests of a file
    examples:
      - '  1 hook failed'
      - '  1 uncaught exception'

  - id: node-test.file-failed
    title: A test file failed outside its tests
    rank: note
    match: '^\s+(?:error: )?''test failed''$'
    not-run: the remaining tests of a file
    examples: ['  ''test failed''']

  - id: tap.bailed
    title: The tests gave up
    rank: note
    match:
      - '^\s*Bail out!'
      - '^# bats warning: Executed \d+ instead of expected \d+ tests'
      - '^not ok \d+ (?:setup_file|setup_suite) failed'
    not-run: the remaining tests
    examples:
      - 'Bail out! no database'
      - '# bats warning: Executed 3 instead of expected 4 tests'

  - id: karma.stopped
    title: Karma did not run every test
    rank: note
    match: '\): Executed (?P<done>\d+) of (?!(?P=done) )\d+(?: \(\d+ FAILED\))? (?:ERROR|DISCONNECTED) '
    not-run: the remaining tests
    examples: ['Chrome Headless 120.0 (Linux 0.0.0): Executed 2 of 30 (1 FAILED) ERROR (0.03 secs / 0.01 secs)']
    counter-examples: ['Chrome Headless 120.0 (Linux 0.0.0): Executed 3 of 3 (1 FAILED) ERROR (0.03 secs / 0.01 secs)']

  - id: playwright.stopped
    title: Playwright stopped at a failure
    rank: note
    match: '^Testing stopped early after \d+ maximum allowed failures'
    not-run: the tests after the failure
    keep-going: Leave out `-x` and `--max-failures`.
    examples: ['Testing stopped early after 1 maximum allowed failures.']

  - id: playwright.did-not-run
    title: Playwright left tests out
    rank: note
    match: '^  (?P<count>\d+) (?:did not run|interrupted)$'
    not-run: '{count} of Playwright''s tests'
    examples: ['  3 did not run']

  - id: js-tests.passed
    title: A test that passed
    rank: noise
    match: '^(?:\S{1,80}(?: \S{1,40})?:)?\s+(?:✓|✔|√) |^\(pass\) '
    examples: ['    ✓ shows Error: out of stock (3 ms)']

  - id: js-tests.statistics
    title: What test runners print as they end
    rank: noise
    match:
      - '^(?:Time: +[\d.]+ ?m?s\b|Snapshots: +0 total$|A worker process has failed to exit gracefully)'
      - '^\s+(?:│ Failing: |Spec +Tests +Passing +Failing|-  \S.* \(failed\).*\.png)'
    examples: ['Time:        0.351 s, estimated 1 s']
