# Go: the compiler, modules, `go test` and what is built on it, and linters.
patterns:
  # A test that holds failed subtests is a failure only if it printed something itself. Indentation tells whose a
  # message is, so each depth has its patterns.
  - id: go.test-failed
    <<: &failed-test
      title: ['{test} failed: {message}', '{test} failed']
      category: test
      identity: ['{package}.{test}', '{test}']
      advice: Run the test locally.
      command: ['go test {package} -run ^{test:regex}$', 'go test ./... -run ^{test:regex}$']
    match: &top-level '^--- FAIL: (?P<test>\S+) \('
    context:
      - {<<: &subtest {after: '^\s+--- FAIL: ', until: '^\S', within: 400}, presence: forbidden}
      - {before: '^FAIL! -- \d+ Passed', within: 3, presence: forbidden}  # it only ran Ginkgo's specs
      - {before: &subtest-ended '^(?:FAIL|PASS|SKIP) \S*\.Test\S*/\S+ \(', within: 2, until: '^=== RUN   \S+/', presence: forbidden}
      - {after: '^got:$', within: 1, presence: forbidden}
      - &place
        after: '^\s+(?P<file>\S+\.go):(?P<line>\d+):'
        until: &report-ends '^(?!panic: )\S|^\s*--- (?:FAIL|PASS|SKIP): '
        within: 100
      - &messages
        after:
          - '^\s+\S+\.go:\d+:(?P<message>.*)'
          - '^\s+Error:\s+(?P<message>.+)'
          - '^panic: (?P<message>.+?)(?: \[recovered.*\])?$'
          - '^\s+(?!Error Trace:|Test:|panic: )(?P<message>\S.*)'
        until: *report-ends
        within: 400
        all: true
      - &package
        after: ['^FAIL\s+(?P<package>\S+)\s+[\d.]+s$', '^FAIL (?P<package>\S+?)\.Test\S* \(']  # the second is gotestsum's
        until: '^(?:ok  \s|FAIL \S+$|DONE \d)'
        within: 400
        shared: true
    examples:
      - log: "--- FAIL: TestRefund (0.00s)\n    refund_test.go:31: got 12, want 15\nFAIL\nFAIL\texample.com/shop/billing\t0.004s"
        captures: {test: TestRefund, message: 'got 12, want 15', file: refund_test.go, line: 31, package: example.com/shop/billing}
    counter-examples:
      - "--- FAIL: TestTax (0.00s)\n    --- FAIL: TestTax/export (0.00s)"
      - "FAIL! -- 1 Passed | 1 Failed | 0 Pending | 0 Skipped\n--- FAIL: TestCart (0.00s)"

  - id: go.example-failed
    <<: *failed-test
    title: '{test} printed something other than its output comment'
    match: '^--- FAIL: (?P<test>Example\S*) \('
    context:
      - {after: '^got:$', within: 1, presence: required}
      - {after: '^(?P<detail>.+)', until: '^(?:FAIL\b|--- (?:FAIL|PASS|SKIP): |=== RUN )', within: 400, all: true}
      - *package
    examples:
      - log: "--- FAIL: ExampleTotal (0.00s)\ngot:\n90\nwant:\n100\nFAIL"
        captures: {detail: "got:\n90\nwant:\n100"}

  - id: go.subtest-failed
    <<: *failed-test
    match: &second-level '^(?: {1,4}|\t)--- FAIL: (?P<test>\S+) \('
    context:
      - {<<: &nested-subtest {after: '^(?: {8,}|\t\t+)--- FAIL: ', until: '^ {0,4}\S', within: 400}, presence: forbidden}
      - *place
      - *messages
      - *package
    examples:
      - log: "    --- FAIL: TestTax/export (0.00s)\n        tax_test.go:7: rate is 5"
        captures: {test: TestTax/export, message: rate is 5}

  - id: go.nested-subtest-failed
    <<: *failed-test
    match: '^(?: {5,}|\t\t+)--- FAIL: (?P<test>\S+) \('
    context: [*place, *messages, *package]
    examples: ['        --- FAIL: TestTax/export/books (0.00s)']

  - id: go.parent-failed
    <<: *failed-test
    match: *top-level
    context:
      - {<<: *subtest, presence: required}
      - {<<: *subtest, after: '^(?: {4}|\t)(?P<file>\S+\.go):(?P<line>\d+):', presence: required}
      - <<: *subtest
        after: '^(?: {4}|\t)\S+\.go:\d+:(?P<message>.*)|^ {8}\t?(?!--- |Error Trace:|Test:|\S+\.go:\d+:)(?P<message>\S.*)'
        all: true
      - *package
    examples:
      - log: "--- FAIL: TestTax (0.00s)\n    --- FAIL: TestTax/export (0.00s)\n        tax_test.go:7: rate is 5\n    tax_test.go:9: no rates"
        captures: {test: TestTax, message: no rates, line: 9}

  - id: go.subtest-parent-failed
    <<: *failed-test
    match: *second-level
    context:
      - {<<: *nested-subtest, presence: required}
      - {<<: *nested-subtest, after: '^ {8}(?P<file>\S+\.go):(?P<line>\d+):', presence: required}
      - <<: *nested-subtest
        after: '^ {8}\S+\.go:\d+:(?P<message>.*)|^ {12}\t?(?!--- |Error Trace:|Test:|\S+\.go:\d+:)(?P<message>\S.*)'
        all: true
      - *package
    examples:
      - log: "    --- FAIL: TestTax/export (0.00s)\n        --- FAIL: TestTax/export/books (0.00s)\n        tax_test.go:9: no rates"
        captures: {test: TestTax/export, message: no rates}

  # With -v a parent's messages are far above its result, so it stays unless it plainly never spoke again once
  # its subtests began. What it said before them is `go.parent-output`.
  - id: go.verbose-parent-failed
    <<: *failed-test
    rank: symptom
    explained-by: [crash]
    match: *top-level
    context:
      - {<<: *subtest, presence: required}
      - {before: '^=== (?:RUN|CONT|NAME) ', within: 400, presence: required}
      - {before: '^=== RUN +[^/\s]+$', until: '^=== (?:CONT|NAME) +[^/\s]+$', within: 400, presence: forbidden}
      - *package
    examples: ["=== NAME  TestTax\n    tax_test.go:9: no rates\n--- FAIL: TestTax (0.00s)\n    --- FAIL: TestTax/export (0.00s)"]
    counter-examples: ["=== RUN   TestTax\n=== RUN   TestTax/export\n--- FAIL: TestTax (0.00s)\n    --- FAIL: TestTax/export (0.00s)"]

  - id: go.verbose-subtest-parent-failed
    <<: *failed-test
    rank: symptom
    explained-by: [crash]
    match: *second-level
    context:
      - {<<: *nested-subtest, presence: required}
      - {before: '^=== (?:RUN|CONT|NAME) ', within: 400, presence: required}
      - *package
    examples: ["=== RUN   TestTax/export\n    --- FAIL: TestTax/export (0.00s)\n        --- FAIL: TestTax/export/books (0.00s)"]

  - id: gotestsum.parent-failed  # it prints each test whole, and a parent after its subtests
    <<: *failed-test
    rank: symptom
    explained-by: [crash]
    match: *top-level
    context:
      - {before: '^=== RUN   \S+$', within: 1, presence: required}
      - {before: *subtest-ended, within: 2, presence: required, shared: true}
      - *package
    examples: ["FAIL tax.TestTax/export (0.00s)\n=== RUN   TestTax\n--- FAIL: TestTax (0.00s)"]

  - id: go.parent-output
    <<: *failed-test
    match: &logged '^ {4,}(?P<file>\S+\.go):(?P<line>\d+):(?: (?P<message>.*))?$'
    context:
      - {<<: &first-run {before: '^=== RUN +(?P<test>[^/\s]+)$', within: 150}, until: '^=== (?!RUN +[^/\s]+$)|^\s*--- |^ {4}\S+\.go:\d+:', presence: required}
      - {<<: &subtest-starts {after: '^=== RUN +\S+/', until: '^=== (?!RUN +\S+/)|^\s*--- ', within: 150}, presence: required}
      - {after: '^--- FAIL: ', until: '^--- (?:PASS|SKIP): |^=== RUN +[^/\s]+$', within: 400, presence: required}
      - {after: '^ {4}\S+\.go:\d+:(?P<detail>.*)|^ {8}\s*(?!Error Trace:|Test:)(?P<detail>.+)', until: '^=== ', within: 150, all: true}
      - *package
    examples:
      - log: "=== RUN   TestTax\n    tax_test.go:4: no rates\n=== RUN   TestTax/export\n--- FAIL: TestTax (0.00s)"
        captures: {test: TestTax, message: no rates}
    counter-examples: ["=== RUN   TestTax\n    tax_test.go:4: rates loaded\n=== RUN   TestTax/export\n--- PASS: TestTax (0.00s)"]

  - id: go.test-output
    title: What a test printed as it ran, with -v
    category: test
    rank: detail
    match: *logged
    context:
      - {<<: *first-run, until: '^\s*--- (?:FAIL|PASS|SKIP): |^=== (?!RUN +[^/\s]+$)|^(?:ok|FAIL|PASS)\b', presence: required}
      - {<<: *subtest-starts, presence: forbidden}
      - &more-lines
        after: ['^\s+Error:\s+(?P<message>.+)', '^\s+\t(?!Error Trace:|Test:)(?P<message>.+)', '^\s+(?!Error Trace:|Test:)(?P<detail>\S.*)']
        until: '^ {0,7}\S'
        within: 200
        all: true
    examples:
      - log: "=== RUN   TestRefund\n    refund_test.go:3: got 12, want 15"
        captures: {test: TestRefund, message: 'got 12, want 15'}

  - id: go.later-output
    title: What a subtest or a resumed test printed, with -v
    category: test
    rank: detail
    match: *logged
    context:
      - before: '^=== (?:RUN +(?=\S+/)|CONT +|NAME +)(?P<test>\S+)'
        until: '^\s*--- (?:FAIL|PASS|SKIP): |^=== (?:FAIL|RUN +[^/\s]+$)|^(?:ok|FAIL|PASS)\b'
        within: 150
        presence: required
      - *more-lines
    examples:
      - log: "=== RUN   TestRefund/full\n    refund_test.go:3: got 12, want 15"
        captures: {test: TestRefund/full}

  - id: go.json-test-failed
    <<: *failed-test
    match: '"Action":"fail","Package":"(?P<package>[^"]+)","Test":"(?P<test>[^"]+)"'
    examples: [{log: '{"Action":"fail","Package":"example.com/shop","Test":"TestRefund","Elapsed":0}', captures: {test: TestRefund}}]

  - id: go.json-output
    title: What a test printed, with -json
    category: test
    rank: detail
    match: '"Package":"(?P<package>[^"]+)","Test":"(?P<test>[^"]+)","Output":"    \s*(?!--- )(?:(?P<file>\S+\.go):(?P<line>\d+): )?(?P<message>.*?)(?:\\n)?"[,}]'
    identity: '{package}.{test}'
    examples:
      - log: '{"Action":"output","Package":"example.com/shop","Test":"TestRefund","Output":"    refund_test.go:3: got 12\n"}'
        captures: {message: got 12, line: 3}

  - id: go.json-results
    title: 'Tests of {package} failed'
    category: test
    rank: roll-up
    match: '"Action":"fail","Package":"(?P<package>[^"]+)","Elapsed"'
    examples: ['{"Action":"fail","Package":"example.com/shop","Elapsed":0.003}']

  - id: go.json-cut-short
    title: A panic or a failed build ended a package's tests, with -json
    rank: note
    match: ['"Package":"(?P<package>[^"]+)".*"Output":"panic: ', '"Package":"(?P<package>[^"]+)".*"Output":"FAIL.* \[(?:build|setup) failed\]']
    not-run: the rest of the tests of {package}
    examples: ['{"Action":"output","Package":"example.com/shop","Test":"TestShelf","Output":"panic: no shelf\n"}']

  - id: go.json-no-closing-word
    title: A package's tests exited without saying that they had ended, with -json
    rank: note
    advice: A test of {unfinished} may have called `os.Exit`.
    match: '"Output":"FAIL\\t(?P<unfinished>[^\\"]+)\\t\d'
    # Other packages' events may come between.
    context: [{before: '"Output":"FAIL\\n"', within: 20, until: '"Output":"FAIL\\t', presence: forbidden}]
    counter-examples: ["{\"Output\":\"FAIL\\n\"}\n{\"Output\":\"ok  \\tcart\\t0.1s\"}\n{\"Output\":\"FAIL\\tshop\\t0.03s\"}"]
    examples: ['{"Action":"output","Package":"shop","Output":"FAIL\tshop\t0.03s\n"}']

  - id: go.test-timeout
    title: Tests ran out of time
    category: timeout
    generic: true
    match: [&timed-out '^panic: test timed out after \d', '^\*\*\* Test killed(?: with \w+)?: ran too long']
    context: [{after: &running '^\t\t(?P<running>Test\S+) \(', within: 3, presence: forbidden}]
    advice: &find-the-hang Find the test in the goroutine dump, and see what it waits for.
    examples: ['panic: test timed out after 10m0s', '*** Test killed with quit: ran too long (11m0s).']

  - id: go.test-hung  # the tests that were still running tell one time-out from another
    title: 'Tests ran out of time in {running}'
    category: timeout
    match: *timed-out
    context: [{after: *running, within: 30, until: '^$', all: true, presence: required}]
    signature: '{running}'
    advice: *find-the-hang
    examples:
      - log: "panic: test timed out after 10m0s\n\trunning tests:\n\t\tTestQueueDrains (10m0s)"
        captures: {running: TestQueueDrains}

  # Its packages are relative to the module, which is `.`.
  - id: gotestsum.test-failed
    <<: *failed-test
    match: &summarised '^=== FAIL: (?:\.|(?P<package>\S+)) (?P<test>[A-Z]\S+) (?:\(re-run \d+\) )?\('
    context:
      - &says-something {after: '\S', within: 1, presence: required}
      - *place
      - *messages
      - {after: '^(?P<message>\S.*)', until: '^$', within: 20, all: true}  # it ended the process, as with log.Fatal
    command: &in-any-package go test ./... -run ^{test:regex}$
    examples:
      - log: "=== FAIL: billing TestRefund (0.00s)\n    refund_test.go:3: got 12, want 15"
        captures: {package: billing, test: TestRefund, line: 3}

  - id: gotestsum.silent-test-failed
    <<: *failed-test
    match: *summarised
    context:
      - {<<: *says-something, presence: forbidden}
      - {before: '^=== FAIL: \S+ \S+/', until: '^=== (?:Failed|FAIL: \S+ [^/\s]+ )', within: 400, presence: forbidden}
    command: *in-any-package
    examples: ["=== Failed\n=== FAIL: billing TestRefund (0.00s)\n\nDONE 1 tests, 1 failure in 0.2s"]
    counter-examples: ["=== FAIL: tax TestTax/export (0.00s)\n    tax_test.go:7: rate is 5\n\n=== FAIL: tax TestTax (0.00s)"]

  - id: gotestsum.passed-on-rerun
    title: '{test} passed when run again'
    category: test
    rank: retried
    match: '^PASS (?P<package>\S*?)\.?(?P<test>(?<=[ .])Test\S*) \(re-run \d+\)'
    identity: ['{package}.{test}', '{test}']
    examples: [{log: PASS billing.TestRefund (re-run 1) (0.00s), captures: {package: billing, test: TestRefund}}]

  # The default format never says that a re-run passed. It lists each failed run, so the first is only an attempt.
  - id: gotestsum.rerun
    title: '{test} was run again'
    category: test
    rank: retried
    match: '^=== FAIL: (?:\.|(?P<package>\S+)) (?P<test>[A-Z]\S+) \([\d.]+s\)$'
    context:
      - *says-something
      - {after: '^DONE (?P<attempt>\d+) runs, ', until: '^DONE \d+ tests', within: 400, presence: required, shared: true}
      - {after: '^ERROR (?:rerun aborted|number of test failures)', within: 400, presence: forbidden}
      - {before: '^PASS \S+ \(re-run \d+\)', within: 400, presence: forbidden}  # that format does say
      - *place
      - *messages
    identity: ['{package}.{test}', '{test}']
    examples: ["=== FAIL: billing TestRefund (0.00s)\n    refund_test.go:3: late\n\nDONE 2 runs, 4 tests, 1 failure in 1.2s"]
    counter-examples: ["=== FAIL: billing TestRefund (0.00s)\n    refund_test.go:3: late\n\nDONE 3 tests, 1 failure in 1.2s"]

  - id: ginkgo.spec-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^\s*(?:\[FAIL\]|\[PANICKED!\]|\[TIMEDOUT\]) (?P<test>.*\[(?:It|\w*(?:Before|After)\w+)\].*)'
      # Version 1's report has only the spec's own text on one line, so that is its name.
      - '^(?:\[Fail\]|\[Panic!\]) (?P<suite>.*)\[(?:It|\w*(?:Before|After)\w+)\] (?P<test>.+)'
    context:
      - {after: '^\s*(?P<file>\S+\.go):(?P<line>\d+)$', within: 2, presence: required}
    generic: true  # alone, it does not say how the spec failed
    advice: &focus Run the spec locally, with `ginkgo --focus` and its text.
    examples:
      - log: "  [FAIL] Cart [It] adds tax\n  /src/cart_test.go:21"
        captures: {test: 'Cart [It] adds tax', line: 21}
      - log: "[Fail] Cart [It] adds tax\n/src/cart_test.go:21"
        captures: {test: adds tax}

  - id: ginkgo.report
    title: ['{test} failed: {message}', 'A spec failed: {message}', A spec failed]
    category: test
    match: '^\s*•!? (?:\[FAILED\]|\[PANICKED\]|\[TIMEDOUT\]|Failure(?: in .*)?|Panic(?: in .*)?) \[[\d.]+ seconds\]'
    context:
      - after: '^\s*(?P<test>.+) \[(?:It|\w*(?:Before|After)\w+)\]$|^(?P<test>\S.*\[(?:It|\w*(?:Before|After)\w+)\] .+)'
        until: &spec-ends '^-{30}$'
        within: 20
      - {after: '^\s*(?:\[(?:FAILED|PANICKED|TIMEDOUT)\] (?!in \[)|(?=Expected|Unexpected error|Timed out|Test Panicked))(?P<message>.+)', until: *spec-ends, within: 400}
      - {after: '^ {2,}(?!.*\[\w+\]$|\S+\.go:\d+)(?P<message>\S.*)', until: *spec-ends, within: 20}
      - {after: '^\s*(?!In \[|STEP: |\S+\.go:\d+|\[FAILED\] in )(?P<detail>\S.*)', until: '^-{30}$|^\s*(?:In \[\w+\] at|Full Stack Trace|Timeline >>|Captured )', within: 40, all: true}
      - {after: '^ {4,}(?P<values><.+)|^  (?P<values>(?:not )?to .+)', until: *spec-ends, within: 400, all: true}
    block: {until: *spec-ends, within: 400}
    signature: "{test}\n{message}\n{detail}\n{values}"
    advice: *focus
    examples:
      - log: "• [FAILED] [0.001 seconds]\nCart [It] adds tax\n/src/cart_test.go:20\n\n  [FAILED] Expected\n      <int>: 12\n  to equal\n      <int>: 15"
        captures: {message: Expected, test: 'Cart [It] adds tax'}

  - id: gocheck.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:FAIL|PANIC): (?P<file>\S+\.go):(?P<line>\d+): (?P<test>\w+\.\w+)$'
    context: [{after: '^\.\.\. (?P<message>.+)', until: '^-{20}|^OOPS|^(?:FAIL|PANIC|PASS): ', within: 100, all: true}]
    block: {until: '^-{20}|^OOPS|^(?:FAIL|PANIC|PASS): ', within: 400}
    advice: Run the test locally, with `-check.f` and its name.
    examples: [{log: 'FAIL: cart_test.go:14: CartSuite.TestTotal', captures: {test: CartSuite.TestTotal}}]

  - id: go.package-failed
    title: ['Tests of {package} failed', Tests failed]
    category: test
    rank: roll-up
    match:
      - '^FAIL(?:\s+(?P<package>\S+)\s+(?:[\d.]+s|\[(?:build|setup) failed\]))?$'
      - '^DONE (?:\d+ runs, )?\d+ tests.*, \d+ (?:failure|error)'
      - '^FAIL! -- \d+ Passed \| (?P<failures>\d+) Failed'
      - '^\s*(?:---|===) FAIL: '
      - '^FAIL \S*\.Test\S* (?:\(re-run \d+\) )?\([\d.]+s\)$'
      - '^=== Failed$'
      - '^(?:Test Suite Failed$|Summarizing \d+ Failures?:|OOPS: \d+ passed)'
    advice: Look for `--- FAIL` or a compile error in the log.
    examples:
      - "FAIL\texample.com/shop/billing\t0.004s"
      - DONE 5 tests, 4 failures in 0.412s
      - FAIL! -- 3 Passed | 1 Failed | 0 Pending | 0 Skipped
      - Test Suite Failed

  - id: gotestsum.package-failed
    title: 'Tests of {package} failed'
    category: test
    rank: roll-up
    match: ['^✖  (?:\.|(?P<package>\S+)) \([\d.]+\w+\)(?: \(coverage: .*\))?$', '^FAIL (?:\.|(?P<package>\S+))(?: \(coverage: .*\))?$']
    context: [{after: '^=== Failed$', within: 400, presence: required, shared: true}]
    examples: ["✖  billing (4ms)\n\n=== Failed", "FAIL billing\n\n=== Failed"]

  # A test program whose tests failed says `FAIL` alone on a line. Without that it left early, or TestMain failed it.
  - id: go.package-exited
    title: ['The tests of {package} exited: {message}', 'The tests of {package} exited']
    category: crash
    rank: symptom
    explained-by: [crash, sanitizer, memory, timeout]
    match: '^FAIL\s+(?P<package>\S+)\s+[\d.]+s$'
    context:
      - before: '^FAIL$|^goroutine \d+ |^\*\*\* Test killed'
        until: &package-ends '^(?:ok  |FAIL|\?   )\s+\S+\s'
        within: 400
        presence: forbidden
      - &after-report {before: '^\s+\S|^--- FAIL: ', within: 1, presence: forbidden}
      - before: '^(?!exit status \d+$|PASS$|coverage: )(?:\d{4}/\d\d/\d\d [\d:.]+ )?(?P<message>.+)'
        until: *package-ends
        within: 3
        presence: required
    signature: "{package}\n{message}"
    advice: Look for `log.Fatal` or `os.Exit` in the code under test, and in `TestMain`.
    command: go test -v {package}
    examples:
      - log: "2026/01/05 10:02:11 cannot load prices\nFAIL\texample.com/shop/cart\t0.012s"
        captures: {message: cannot load prices}
    counter-examples: ["FAIL\ncoverage: 80.0% of statements\nFAIL\texample.com/shop/cart\t0.012s"]

  - id: go.compile-error
    title: 'Compile error in {file}: {message}'
    category: compile
    match:
      - '^(?:Error: |vet: )?(?P<file>(?:[A-Za-z]:)?[^\s:]+\.go):(?P<line>\d+):(?P<column>\d+): (?P<message>undefined: (?:\w+\.)?(?P<name>\w+).*|\S+\.(?P<name>\w+) undefined .*|.+)'
      - '^(?P<file>[^\s:]+\.go):(?P<line>\d+): (?P<message>(?:undefined: |cannot use |syntax error|imported and not used|too many arg|not enough arg|\S+ (?:format %|call has|arg list ends)|unreachable code).*)'
    unless: ': too many errors(?: \(typecheck\))?$'
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    command: go vet ./...
    examples:
      - log: 'billing/tax.go:3:23: undefined: vatRate'
        captures: {file: billing/tax.go, line: 3, name: vatRate}
      - 'billing/tax.go:3: imported and not used: "os"'

  - id: go.too-many-errors
    title: The compiler gave up
    category: compile
    rank: roll-up
    match: '\.go:\d+:\d+: too many errors'
    examples: ['billing/tax.go:30:2: too many errors']

  - id: go.missing-package
    title: Go cannot find the package {name}
    category: compile
    match: '^\s*(?P<file>\S{1,400}\.go):(?P<line>\d+):(?P<column>\d+): (?:cannot find package "(?P<name>[^"]+)" in any of:|package (?P<name>\S+) is not in (?:std|GOROOT))'
    block: {until: '^\S', within: 8}
    signature: '{name}'
    advice: Check the import, and that the job's version of Go has the package.
    examples: [{log: 'cart.go:4:2: cannot find package "example.com/tax" in any of:', captures: {name: example.com/tax}}]

  - id: golangci.issue
    title: '{rule} in {file}: {message}'
    category: lint
    match: '^(?:Error: )?(?P<file>(?:[A-Za-z]:)?[^\s:]+\.go):(?P<line>\d+)(?::(?P<column>\d+))?: (?P<message>.+) \((?P<rule>[a-z][a-z0-9_]{2,}|[A-Z]{1,2}\d{4})\)$'
    unless: '\((?:untyped|string|bool|u?int\d*|float\d+|type|value|typecheck)\)$'
    block: {until: '\.go:\d+|^\d+ issues?:|^$', within: 3}  # the source line that it quotes
    signature: '{rule} {message}'
    advice: Fix it, or run the linter with `--fix` where it can.
    command: golangci-lint run
    examples:
      - log: 'billing/tax.go:9:12: Error return value of `f.Close` is not checked (errcheck)'
        captures: {rule: errcheck, line: 9}

  - id: gofmt.diff
    title: '{file} is not formatted'
    category: lint
    match: '^diff (?:-u )?\S+\.go\.orig (?P<file>\S+\.go)$'
    signature: '{file}'
    advice: Format the file and commit it.
    command: gofmt -s -w {file}
    examples: [{log: diff -u tax.go.orig tax.go, captures: {file: tax.go}}]

  - id: go.modules-untidy
    title: go.mod or go.sum is out of date
    category: dependency
    match:
      - '\bmissing go\.sum entry\b'
      - '^go: (?:updates to go\.(?:mod|sum) needed|inconsistent vendoring in )'
      - '\bno required module provides package (?P<name>[^\s;:]+)'
    advice: Tidy the modules, run `go mod vendor` if they are vendored, and commit the result.
    command: go mod tidy
    examples:
      - 'go: example.com/barcode@v1.2.0: missing go.sum entry for go.mod file; to add it:'
      - 'go: updates to go.mod needed; to update it:'
      - 'main.go:4:2: no required module provides package example.com/barcode; to add it:'

  - id: go.tidy-diff
    title: '{file} is not tidy'
    category: dependency
    match: '^diff current/go\.(?:mod|sum) tidy/(?P<file>go\.(?:mod|sum))$'
    context: [{after: '^(?P<change>[-+](?![-+]{2} ).+)', within: 200, until: '^diff ', all: true}]
    advice: Tidy the modules, and commit the result.
    command: go mod tidy
    examples: ["diff current/go.mod tidy/go.mod\n--- current/go.mod\n+++ tidy/go.mod\n@@ -2,6 +2,4 @@\n-require example.com/barcode v1.0.0"]

  - id: go.module-error
    title: ['A Go module could not be used: {said}', A Go module could not be used]
    category: dependency
    match:
      - '^\s*(?:go: |go get: )?(?P<said>\S+@\S+ (?:invalid version|unknown revision|reading \S+ 4(?:04|10) |parsing go\.mod).*)'
      - '^go: (?P<said>.*(?:no matching versions for|requires go >= |errors parsing go\.mod|cannot find main module|go\.mod file not found).*)'
      - '^verifying \S+ checksum mismatch|^\t(?P<said>\S+: (?:no matching versions for query|module \S+ found \(\S+\), but does not contain package|cannot find module providing).*)'
      - '^(?:package \S+: cannot find package|package \S+: unrecognized import path|can.t load package: |import cycle not allowed|\s+imports \S+ import cycle not allowed)'
    advice: Check the module's path and version in go.mod, and the version of Go.
    examples:
      - 'go: example.com/barcode@v9.0.0: invalid version: unknown revision v9.0.0'
      - 'go: go.mod requires go >= 1.23 (running go 1.21.0; GOTOOLCHAIN=local)'
      - 'verifying example.com/barcode@v1.2.0: checksum mismatch'
      - 'import cycle not allowed'

  - id: govulncheck.vulnerability
    title: 'A dependency has the vulnerability {advisory}'
    category: audit
    rank: symptom
    match: '^Vulnerability #\d+: (?P<advisory>GO-[\d-]+)'
    signature: '{advisory}'
    advice: Upgrade to the version named under `Fixed in`.
    examples: ['Vulnerability #1: GO-2024-0001']

  - id: go.lint-failed
    title: The linter found issues
    category: lint
    rank: roll-up
    match:
      - '^(?:Error: )?issues found$'
      - 'golangci-lint exit with code \d'
      - '^\d+ issues:$'
    examples: [issues found, golangci-lint exit with code 3]

  - id: golangci.cannot-run
    title: 'golangci-lint could not run: {message}'
    category: config
    rank: symptom
    match: '^(?:Error: |level=error msg=")(?P<message>(?:can.t load config|unknown linters|Running error|Timeout exceeded): .+)'
    advice: Check that its version suits `.golangci.yml` and the version of Go, and raise `--timeout` if it ran out.
    examples: ['level=error msg="Timeout exceeded: try increasing it by passing --timeout option"']

  - id: go.passing
    title: A Go test that starts or passes
    rank: noise
    match: ['^=== (?:RUN|PAUSE|CONT|NAME) ', '^\s*--- (?:PASS|SKIP): ', '^\?\s+\S+\s+\[no test files\]', '^go: (?:downloading|finding|extracting) \S+ \S+$']
    examples: ['=== RUN   TestParse/error:_no_price']

  - id: go.json-repeats
    title: The text of a result, which -json also gives as an action
    rank: noise
    match: '"Output":"\s*(?:--- (?:FAIL|PASS|SKIP): |=== [A-Z]+ |FAIL\\n|FAIL\\t\S+\\t\d)'
    examples: ['{"Action":"output","Package":"example.com/shop","Output":"FAIL\n"}']

  - id: go.json-progress
    title: A test began or passed, with -json
    rank: noise
    match: ['^\{.*"Action":"(?:start|run|pause|cont|pass|skip)",', '^\{.*"Output":"(?:ok  \\t|PASS\\n")']
    examples: ['{"Action":"run","Package":"example.com/shop","Test":"TestError"}']

  - id: go.tally
    title: A package's result
    rank: note
    tally: true
    match: ['^ok  \s*(?P<suite>\S+)\s+(?:[\d.]+s|\(cached\))', '^FAIL\s+(?P<suite>\S+)\s+[\d.]+s$', '"Output":"(?:ok  |FAIL)\\t(?P<suite>[^\\"]+)\\t(?:\d|\(cached)']
    examples:
      - {log: '{"Action":"output","Package":"shop","Output":"ok  \tshop\t0.03s\n"}', captures: {suite: shop}}
      - {log: "ok  \texample.com/shop/cart\t(cached)", captures: {suite: example.com/shop/cart}}
      - {log: "FAIL\texample.com/shop/cart\t0.012s", captures: {suite: example.com/shop/cart}}

  - id: go.package-cut-short
    title: A panic, a time-out or an exit ended a package's tests
    rank: note
    match: '^FAIL\s+(?P<package>\S+)\s+[\d.]+s$'
    context:
      - {before: '^(?:FAIL|PASS)$', until: *package-ends, within: 400, presence: forbidden}
      - *after-report
    not-run: the rest of the tests of {package}
    examples: ["--- FAIL: TestShelf (0.00s)\npanic: no shelf\ncreated by testing.(*T).Run in goroutine 1\nFAIL\texample.com/shop/stock\t0.004s"]
    counter-examples: ["--- FAIL: TestShelf (0.00s)\nFAIL\nFAIL\texample.com/shop/stock\t0.004s"]

  - id: go.panicked
    title: A panic ended a package's tests
    rank: note
    match: '^panic: .* \[recovered'
    context: [{after: '^FAIL\s+(?P<package>\S+)\s+[\d.]+s$', within: 400, presence: required, shared: true}]
    not-run: the rest of the tests of {package}
    examples: ["panic: no shelf [recovered]\nFAIL\texample.com/shop/stock\t0.004s"]

  - id: go.package-not-built
    title: A package's tests did not build
    rank: note
    match: '^FAIL\s+(?P<package>\S+)\s+\[(?:build|setup) failed\]$'
    not-run: the tests of {package}
    examples: ["FAIL\texample.com/shop/tax [build failed]"]

  - id: go.fail-fast
    title: Go's tests were told to stop at a failure
    rank: note
    match: '\b(?:(?:go test|gotestsum|ginkgo)\b.* |GOFLAGS=(?:.*\W)??)(?P<flag>--?(?:test\.)?fail-?[fF]ast)(?!=false)\b'
    not-run: the tests after the first failure
    keep-going: Leave out `{flag}`.
    examples: ['go test -race -failfast ./...', 'GOFLAGS=-failfast go test']
    counter-examples: ['go test -failfast=false ./...']

  - id: gotestsum.tally
    title: gotestsum's count
    rank: note
    tally: true
    match: '^DONE (?P<total>\d+) tests?\b(?:, (?P<skipped>\d+) skipped)?(?:, (?P<some_failed>\d+) failure)?.* in \d'
    examples: [DONE 5 tests in 0.412s, 'DONE 5 tests, 1 skipped, 2 failures in 0.412s']

  - id: gotestsum.cut-short
    title: gotestsum stopped early
    rank: note
    match: '^ERROR ending test run because max failures was reached'
    not-run: the tests after the last failure
    keep-going: Leave out `--max-fails`.
    examples: [ERROR ending test run because max failures was reached]

  - id: gotestsum.test-cut-short
    title: A test that never gave its result
    rank: note
    match: '^=== FAIL: (?P<package>\S+) \S+ (?:\(re-run \d+\) )?\((?:unknown|panic|-1\.00s)\)$'
    not-run: the rest of the tests of {package}
    examples: ['=== FAIL: prices TestLoad (unknown)']

  - id: gotestsum.test-panicked
    title: A panic ended a package's tests
    rank: note
    match: '^=== FAIL: (?P<package>\S+) \S+ \('
    context: [{after: '^panic: ', until: '^=== FAIL: |^DONE \d', within: 100, presence: required}]
    not-run: the rest of the tests of {package}
    examples: ["=== FAIL: stock TestShelf (0.00s)\npanic: no shelf"]

  - id: ginkgo.tally
    title: Ginkgo's count
    rank: note
    tally: true
    match: '^(?:SUCCESS|FAIL)!(?: - .+?)? -- (?P<passed>\d+) Passed \| (?P<failures>\d+) Failed \|'
    examples: ['SUCCESS! -- 3 Passed | 0 Failed | 0 Pending | 0 Skipped', 'FAIL! -- 2 Passed | 1 Failed | 0 Pending | 0 Skipped']

  - id: ginkgo.interrupted
    title: Ginkgo's suite was interrupted
    rank: note
    match: '^FAIL! - (?:Interrupted|Suite Timeout Elapsed|Aborted)|^FAIL! -- A BeforeSuite node failed'
    not-run: the rest of the suite's specs
    examples: ['FAIL! - Suite Timeout Elapsed -- 2 Passed | 1 Failed | 0 Pending | 4 Skipped']

  - id: golangci.not-type-checked
    title: golangci-lint could not compile a package
    rank: note
    match: '\.go:\d+.* \(typecheck\)$'
    not-run: golangci-lint's other linters
    examples: ['tax.go:3:23: undefined: vatRate (typecheck)']
