# Jest, Vitest, Mocha (which Cypress and Hardhat print as), Jasmine, Karma, AVA, Bun and node:test.
# A lookahead holds the captures where the line's only rare text is its mark.
patterns:
  - id: jest.failed
    title: &title ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?=(?:\S{1,80}(?: \S{1,40})?:)?\s+● (?P<test>(?:\S.* › )?(?P<case>\S.*))$)[^●]*● '
    unless: '● (?:Console$|Test suite failed to run|(?:Validation|Deprecation) (?:Warning|Error)|process\.exit called|Multiple configs)'
    context:
      - {after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*(?P<message>\S.*)', within: 2, presence: required}
      - after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*(?P<detail>(?:Expected|Received|Snapshot name)\b.*|[-+] .*)'
        within: 100
        until: &jest-next '^(?:\S{1,80}(?: \S{1,40})?:)?\s*(?:● |(?:PASS|FAIL) |Test Suites: |Summary of all failing|-{5,}\|)'
        all: true
      - &frame
        after: '^(?:\S{1,80}(?: \S{1,40})?:)?\s+(?:at|❯) (?!.*(?:node_modules|node:|internal/))(?:.* \(?)?(?:file://)?(?P<file>(?:[A-Z]:)?[^\s:()]+):(?P<line>\d+):\d+\)?$'
        within: 100
        until: *jest-next
    block: {until: *jest-next, within: 400}
    advice: &advice Run the test locally. If the new behaviour is right, update the test or its snapshot.
    command: npx jest -t {case:regex}
    examples:
      - log: "  ● cart › adds tax\n\n    expect(received).toBe(expected)\n\n      at Object.toBe (cart.test.js:2:39)"
        captures: {test: cart › adds tax, case: adds tax, file: cart.test.js, line: 2}
    counter-examples: ["  ● Console\n\n    console.log"]

  - id: jest.suite-failed
    title: ['{test} could not run: {message}', 'A test file could not run: {message}']
    category: test
    match: '● Test suite failed to run'
    context:
      - {before: '\bFAIL +(?:\S+ +)??(?P<test>(?P<file>\S{1,400}\.\w+))(?: \(.*\))?$', within: 200}
      - {after: '^(?:\S{1,80}(?: \S{1,40})?:)?    \s*(?P<message>(?:Cannot find module ''(?P<name>[^'']+)'')?.*)', within: 2}
      - {after: '^\s+(?P<detail>\w+Error: .*)', within: 50, until: *jest-next}
    block: {until: *jest-next}
    advice: The file failed to load, so none of its tests ran.
    command: npx jest {file}
    examples:
      - log: "FAIL tax.test.js\n  ● Test suite failed to run\n\n    Cannot find module './rates' from 'tax.test.js'"
        captures: {test: tax.test.js, name: ./rates}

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
    command: npx jest {file}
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
    examples: ['● Validation Error:', 'No tests found, exiting with code 1']

  - id: vitest.failed
    title: *title
    category: test
    match:
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL  +(?:\S+(?: \(\w+\))? +)?(?P<test>(?P<file>\S{1,400}\.\w+) > (?:.* > )?(?P<case>.+))$'
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL  +(?:\S+ +)?(?P<test>(?P<file>\S{1,400}\.\w+)) \[ \S+ \]$'
    context:
      # Tests that failed alike are listed together, above their one error.
      - {after: '^(?!.*FAIL  )(?P<message>\S.*)', within: 50, until: &vitest-next '⎯⎯'}
      - {after: '^(?P<detail>[-+] .*|(?:Expected|Received): .*)', within: 100, until: *vitest-next, all: true}
      - {after: '^ ❯ \S+\.(?:test|spec)\.\w+:(?P<line>\d+):\d+$', within: 100, until: *vitest-next}
    block: {until: *vitest-next, within: 400}
    advice: *advice
    command: ['npx vitest run {file} -t {case:regex}', 'npx vitest run {file}']
    examples:
      - log: " FAIL  cart.test.ts > cart > adds tax\nAssertionError: expected 90 to be 100"
        captures: {file: cart.test.ts, case: adds tax, message: 'AssertionError: expected 90 to be 100'}
      - ' FAIL  tax.test.ts [ tax.test.ts ]'

  - id: vitest.unhandled
    title: 'An error escaped the tests: {message}'
    category: exception
    match: '⎯ (?:Unhandled Rejection|Uncaught Exception|Unhandled Error|Startup Error) ⎯'
    context: [{after: '^(?P<message>\S.*)', within: 2}]
    signature: '{message}'
    advice: Await the promise, or clear the timer, that outlives its test.
    examples: ["⎯⎯⎯ Unhandled Rejection ⎯⎯⎯\nError: cart is closed"]

  - id: mocha.failed
    title: *title
    category: test
    # The numbered heading has no text to search for, so this matches the error below it.
    match: '^\s+(?P<message>(?:Uncaught )?\w*(?:Error|Exception)\b.*|Timed out retrying.*)'
    context:
      - {before: '^\s+(?:\d+\) )?(?!Message:|Stack:)(?P<test>\S.*):$', within: 2, presence: required}
      - {before: '^\s+\d+\)(?: (?P<suite>.+))?$', within: 10, presence: required}
      - after: '^\s+(?P<detail>[-+].*)'
        within: 60
        until: '^\s+(?:at |\d+\) )'
        all: true
      - {<<: *frame, until: '^\s+\d+\) '}
    signature: "{suite}\n{test}\n{message}\n{detail}"
    advice: *advice
    examples:
      - log: "  1) cart\n       adds tax:\n     AssertionError: expected 90 to equal 100\n      at Context.<anonymous> (test/cart.js:5:28)"
        captures: {test: adds tax, suite: cart, file: test/cart.js, line: 5}
      - log: "  1) cart adds tax:\n     Error: timeout of 2000ms exceeded"
        captures: {test: cart adds tax}
      - "  1) Cart\n       adds tax:\n\n      Timed out retrying after 4000ms"
      - "  1)\n       adds tax:\n     AssertionError: expected 90 to equal 100"

  - id: jasmine.failed
    title: *title
    category: test
    match: '^\s+Message:$'
    context:
      - {before: '^\s*\d+\) (?P<test>.+)', within: 1, presence: required}
      - {after: '^\s+(?P<message>\S.*)', within: 1}
      - {after: '^    \s*(?P<detail>\S.*)', within: 30, until: '^\s*(?:Stack:|\d+\) |\d+ specs?, )', all: true}
      - {<<: *frame, until: &jasmine-next '^\s*(?:\d+\) |\d+ specs?, |Pending:)'}
    block: {until: *jasmine-next}
    advice: *advice
    command: npx jasmine --filter={test:regex}
    examples: [{log: "1) cart adds tax\n  Message:\n    Expected 90 to be 100.", captures: {test: cart adds tax}}]

  - id: karma.failed
    title: *title
    category: test
    match: '^\s*(?:Chrom|Headless|Firefox|PhantomJS|Safari|Edge|Electron|IE )[^()]*\([^()]+\) (?P<test>.+) FAILED$'
    context: [{after: '^\s+(?P<message>\S.*)', within: 1}]
    block: {until: '^\S'}
    advice: *advice
    examples:
      - log: "Chrome Headless 120.0 (Linux x86_64) cart adds tax FAILED\n\tExpected 90 to be 100."
        captures: {test: cart adds tax, message: Expected 90 to be 100.}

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
    match: '^\(fail\) (?P<test>.+?)(?: \[[\d.]+m?s\])?$'
    context:
      - {before: '^(?P<message>(?:error|\w+Error): .+)', within: 60, until: &bun-last '^\((?:pass|fail|skip)\) |^\d+ tests? failed'}
      - {before: '^(?P<detail>(?:Expected|Received): .+|[-+] .+)', within: 60, until: *bun-last, all: true}
    advice: *advice
    examples: ["error: expect(received).toBe(expected)\n(fail) cart > adds tax [0.31ms]"]

  - id: node-test.failed
    title: *title
    category: test
    match: '^(?=\s*✖ (?P<test>.+) \([\d.]+ms\)$)\s*✖ '
    context:
      # A suite that only holds a failed test has no error below it.
      - {after: '^\s+(?P<message>[^\s✖✔▶﹣].*)', within: 1, presence: required}
      - {after: '^\s+(?P<detail>(?:actual|expected): .+)', within: 40, until: &spec-next '^\s*[✖✔▶ℹ] |^test at ', all: true}
      - {<<: *frame, until: *spec-next}
    block: {until: *spec-next}
    advice: *advice
    command: node --test --test-name-pattern={test:regex}
    examples: ["✖ adds tax (4.08ms)\n  AssertionError [ERR_ASSERTION]: 90 == 100"]

  - id: deno.test-failed
    title: *title
    category: test
    match: '^(?P<test>.+) => \./(?P<file>\S{1,400}):(?P<line>\d+):\d+$'
    context:
      - {after: '^error: (?P<message>.+)', within: 1, presence: required}
      - {after: '^(?P<detail>[-+] .*)', within: 100, until: '^\s+at | => \./', all: true}
    advice: *advice
    command: deno test {file} --filter {test}
    examples: ["adds tax => ./cart_test.ts:3:6\nerror: AssertionError: Values are not equal."]

  - id: playwright.failed
    title: *title
    category: test
    match: '^(?=\s+\d+\) (?P<test>(?:\[[^\]]+\] › )?(?P<file>\S{1,400}):(?P<line>\d+):\d+ › .+?)(?: ─+)?$)[^›]* › '
    context:
      - {after: '^    (?P<message>\S.*)', within: 2}
      - after: '^    (?P<detail>(?:Expected|Received|Locator)\b.*)'
        within: 30
        until: '^\s+(?:at |Retry #|\d+\) )'
        all: true
    block: {until: '^  \d+(?:\) | (?:failed|flaky|passed|skipped)\b)', within: 400}
    advice: Run the test locally, or open its trace from the job's artifacts.
    command: npx playwright test {file}:{line}
    examples:
      - log: "  1) [chromium] › cart.spec.ts:2:1 › adds tax ─────\n\n    Error: expect(received).toBe(expected)"
        captures: {test: '[chromium] › cart.spec.ts:2:1 › adds tax', file: cart.spec.ts, line: 2}

  - id: playwright.flaky
    title: '{test} passed when retried'
    category: test
    rank: retried
    match: '^(?=    (?P<test>(?:\[[^\]]+\] › )?\S+:\d+:\d+ › .+?)(?: ─+)?$)[^›]* › '
    context: [{before: '^  \d+ flaky$', within: 100, until: '^(?!    \S)(?!  \d+ flaky$)', presence: required}]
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
      - {before: '^\s*(?:TAP version|1\.\.\d|(?:not )?ok \d|# |\.\.\.$)', within: 100, presence: required}
      - {after: 'failureType: ''subtestsFailed''', within: 6, until: &tap-next '^\s*(?:(?:not )?ok \d|1\.\.\d|\.\.\.$)', presence: forbidden}
      - after: '^\s+(?:error|message): (?![|>])(?P<message>.+)|^#\s+(?P<message>`.+ failed.*)'
        within: 20
        until: *tap-next
      - after: '^\s+(?P<detail>(?:expected|actual|found|wanted): .+)|^#? {2,}(?!\w+:|at |---|.*:\d+:\d+|.* line \d)(?P<detail>\w.*)'
        within: 20
        until: ['^\s*(?:(?:not )?ok \d|1\.\.\d|\.\.\.$|stack:)']
        all: true
      - after: '(?:location: ''|at: .*\(|in test file )(?P<file>[^\s:,]+)(?::|, line )(?P<line>\d+)'
        until: *tap-next
    block: {until: *tap-next}
    advice: Run the test locally.
    examples:
      - log: "1..1\nnot ok 1 adds tax\n# (in test file cart.bats, line 2)\n#   `[ 90 -eq 100 ]' failed"
        captures: {test: adds tax, file: cart.bats, line: 2}
    counter-examples: ["1..1\nnot ok 1 - refunds # TODO not yet"]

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
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*FAIL +\S+\.[cm]?[jt]sx?(?: \(.*\))?$'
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
