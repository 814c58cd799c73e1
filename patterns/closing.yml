# What closes a test run: the runner's summary, the sections that plugins add to it, and the words of `triagebot gate`.
patterns:
  - id: gate.let-pass
    title: The gate excused this step's failures
    rank: note
    match: '^triagebot gate: exit code \d+ (?P<let_pass>becomes 0)'
    examples: ['triagebot gate: exit code 1 becomes 0, with 1 failure excused.']

  - id: gate.said
    title: What the gate says of failures that the log has already shown
    rank: noise
    match: ['^triagebot gate: ', '^(?:Broken on the base too|Quarantined): \S']
    examples: ['triagebot gate: `tests/test_tax.py::test_rate` failed: `AssertionError: 19 is not 20`.']

  - id: go.no-closing-word
    title: A package's tests exited without saying that they had ended
    rank: note
    match: '^FAIL\s+(?P<unfinished>\S+)\s+[\d.]+s$'
    context: [{before: '^FAIL$', within: 3, until: '^(?:ok|FAIL)\s+\S', presence: forbidden}]
    examples: ["--- FAIL: TestTill (0.00s)\nFAIL\texample.com/shop/till\t0.004s"]
    counter-examples: ["--- FAIL: TestTill (0.00s)\nFAIL\nexit status 1\nFAIL\texample.com/shop/till\t0.004s"]

  - id: go.said-after-tests
    title: TestMain printed something after the package's tests had ended
    rank: note
    match: '^FAIL\s+\S+\s+[\d.]+s$'
    context:
      - {before: '^FAIL$', within: 3, until: '^(?:ok|FAIL)\s+\S', presence: required, shared: true}
      - {before: '^(?!FAIL$|exit status \d|coverage: )(?P<unfinished>.+)', within: 3, until: '^FAIL$', presence: required, shared: true}
    advice: TestMain may have failed the package, saying {unfinished}.
    examples: ["FAIL\nthe schema has drifted\nFAIL\texample.com/shop/till\t0.004s"]
    counter-examples: ["FAIL\nexit status 1\nFAIL\texample.com/shop/till\t0.004s"]

  - id: go.json-said-after-tests
    title: TestMain printed something after the package's tests had ended, with -json
    rank: note
    match: '"Package":"[^"]+","Output":"(?!FAIL\\|ok  \\|PASS\\|\?   \\|exit status \d|coverage: )(?P<unfinished>.+?)(?:\\n)?"[,}]'
    context: [{before: '"Output":"FAIL\\n"', within: 20, until: '"Output":"FAIL\\t', presence: required, shared: true}]
    advice: TestMain may have failed the package, saying {unfinished}.
    examples: ["{\"Package\":\"shop\",\"Output\":\"FAIL\\n\"}\n{\"Package\":\"shop\",\"Output\":\"the schema has drifted\\n\"}"]

  - id: pytest.last-test-ended  # what a plugin prints as the session ends comes before the first heading
    title: pytest has run its last test
    rank: note
    match: '\[(?P<summary>(?P<varies>100))%\]'
    examples: ['tests/test_tax.py .F.      [100%]', '[gw1] [100%] PASSED tests/test_tax.py::test_rate']

  - id: general.summary-begins  # where none does, the summary begins with the runner's closing count
    title: A test runner begins to sum up
    rank: note
    match:
      - '^=+ (?P<summary>FAILURES|ERRORS|short test summary info) =+$'
      - '^(?P<summary>Time): [\d:.]+(?: \w+)?, Memory: '
      - '^(?:\[INFO\] )?(?P<summary>Failures|failures|Results):$'
    examples: ['=========== FAILURES ===========', 'Time: 00:00.003, Memory: 6.00 MB', 'Failures:']

  - id: pytest.measurements
    title: A section of times, of coverage, or of what passed
    rank: note
    match:
      - '^=+ (?P<varies>slowest (?:\d+ )?(?:test )?durations|tests coverage|PASSES|rerun test summary info) =+$'
      - '^[-_]+ (?P<varies>coverage:|benchmark\b).* [-_]+$'
    block: {until: '^(?:=+|-+) (?!coverage:|benchmark\b|Captured )\S.* (?:=+|-+)$|^(?:FAIL|ERROR)|^\d+ (?:failed|passed)', within: 400}
    examples: ["====== slowest 3 durations ======\n0.51s call tests/test_tax.py::test_rate\n====== 1 failed in 0.6s ======"]

  - id: rspec.profile
    title: RSpec's list of the slowest examples
    rank: note
    match: '^Top \d+ (?P<varies>slowest example)(?:s| groups)\b'
    block: {until: '^\S', within: 400}
    examples: ["Top 1 slowest examples (0.1 seconds, 77.2% of total time):\n  Tax rate\n\nFinished in 0.2 seconds"]

  - id: phpunit.testdox-summary
    title: The tests that did not pass, listed again with their classes
    rank: note
    match: '^(?P<usual>Summary of non-successful tests):$'
    block: {until: '^(?:ERRORS!|FAILURES!|WARNINGS!|OK\b)', within: 400}
    examples: ["Summary of non-successful tests:\n\nTax\n ✘ Rate\n\nFAILURES!"]

  - id: vitest.speed-hint
    title: Vitest's advice on a slow run, which it gives only sometimes
    rank: note
    match: '^ +(?P<varies>Isolate|Environment|Transform|Import)  \S.*\d ?m?s\b'
    context: [{before: '^ +Duration  \d', within: 12, presence: required, shared: true}]
    block: {until: '^(?! {12,}\S)', within: 10}
    examples: ["   Duration  462ms (import 29%)\n\n    Isolate  3 workers spawned · ~126ms startup each\n             at least ~253ms faster\n"]

  - id: pytest.warnings
    title: The summary of warnings, which do not fail a run
    rank: note
    match: '^=+ (?P<usual>warnings summary).* =+$'
    context: [{after: '^-- Docs: https://docs\.pytest\.org', within: 400, presence: required}]
    examples: ["====== warnings summary ======\ntests/test_tax.py::test_rate\n-- Docs: https://docs.pytest.org/en/stable/how-to/capture-warnings.html"]

  - id: pytest.skipped-after-failure
    title: pytest skipped a test that may depend on one that had just failed
    rank: note
    match:
      - '^\S+\.py [.sxXE]*F[.FEX]*(?P<perhaps>[sx])[.sxXEF]*(?: +\[ *\d+%\])?$'
      - '\b(?:SKIPPED|XFAIL)\b.*(?P<perhaps>depends on|previous test failed)'
    not-run: any test that was skipped because of the failure
    keep-going: The log of a passing run would show whether it is always skipped.
    examples: ['tests/test_tax.py .F.s     [100%]', 'tests/test_tax.py::test_total SKIPPED (test_total depends on test_rate)']
    counter-examples: ['tests/test_tax.py .sF.     [100%]']

  - id: pytest.coverage-checked
    title: pytest-cov checked its threshold, which an option may keep it from doing after a failure
    rank: note
    match: '^(?:FAIL )?(?P<stage>Required test coverage) of '
    examples: ['Required test coverage of 90% reached. Total coverage: 95.00%']

  - id: pytest.coverage-left-out
    title: pytest-cov was told to check nothing after a failure
    rank: note
    match: 'pytest .*--no-cov-on-fail\b'
    not-run: any coverage threshold
    keep-going: Leave out `--no-cov-on-fail`.
    examples: ['pytest --cov --no-cov-on-fail']

  - id: vitest.coverage-left-out
    title: Vitest checks coverage only after a run in which every test passed
    rank: note
    match: '^\s*(?P<afterwards>Coverage enabled) with \w+$'
    context: [{after: '% Coverage report from ', within: 400, presence: forbidden}]
    not-run: any coverage thresholds of Vitest
    keep-going: Add `--coverage.reportOnFailure`.
    examples: ['      Coverage enabled with v8']

  - id: cargo.no-closing-count
    title: A test binary exited before it had counted its tests
    rank: note
    match: '^(?:test \S+ \.\.\. )?error: (?:doc)?test failed, to rerun pass .(?P<target>[^`'']+)'
    context: [{before: '^test result: FAILED', within: 8, until: '^running \d+ tests?$|^error: (?:doc)?test failed', presence: forbidden}]
    not-run: the rest of the tests of {target}
    examples: ["running 1 test\nerror: test failed, to rerun pass `--test till`"]
    counter-examples: ["test result: FAILED. 0 passed; 1 failed\n\nerror: test failed, to rerun pass `--lib`"]

  - id: ctest.not-run
    title: CTest left out a test whose fixture failed, or whose program is missing
    rank: note
    match: '^\s+\d+ - (?P<case>\S+) \(Not Run\)'
    not-run: the test {case}
    examples: ["\t  2 - total (Not Run)"]

  - id: pytest.said-after-log  # it would pass for the end of the last record
    title: A plugin's complaint, right after the last failed test's captured output
    rank: note
    match: '^=+ (?:short test summary info|\d+ failed.*) =+$'
    context:
      - before: '^(?!(?:[A-Z]+ +\S+:\S+:\d+ |[\w.]*(?:Error|Exception)\b|[-=_]{3}|\s))(?P<unfinished>(?i:.*(?:error|fail|fatal|leak)).*)'
        within: 1
        presence: required
        shared: true
      - {before: '^-+ Captured (?:log|stdout|stderr) \w+ -+$', within: 400, until: '^[=_]{3}', presence: required, shared: true}
    advice: A plugin may have failed the run, saying {unfinished}.
    examples: ["--- Captured stdout call ---\nopened\nERROR: 3 connections were left open\n==== short test summary info ===="]
    counter-examples: ["--- Captured log call ---\nERROR    shop:till.py:7 the till failed\n==== short test summary info ===="]

  - id: pytest.said-after-report  # it would pass for the end of that report
    title: A plugin's complaint, right after the last failed test's report
    rank: note
    match: ['^\S+\.py:\d+: \w*(?:Error|Exception|Failed)$', '^E   ']
    context:
      - after: '^(?!\S+:\d+: )(?P<unfinished>(?i:.*(?:error|fail|fatal|leak)).*)'
        within: 4
        until: '^(?:[-_=!]{3}|_ |E(?: |$)|\s|>|During handling|The above exception|\w+ += |\d+ (?:failed|passed))|^\S+\.py:\d+:'
        presence: required
        shared: true
    advice: A plugin may have failed the run, saying {unfinished}.
    examples: ["tests/test_tax.py:3: AssertionError\nERROR: 3 connections were left open"]
    counter-examples: ["tests/test_tax.py:3: AssertionError\n---- Captured stdout call ----\nERROR: no rate"]
