# Lines at the close of a step. For a green status, any other line there must be in the base's log or in a passing one.
varying-line:  # it is never compared
  match:
    - '^\s*(?:\S+ +)?\| +[\d.]+ +\| +[\d.]+ +\| +[\d.]+ +\| +[\d.]+ +\||^\s*All files +\||^[-|]{20,}$|^File +\| % Stmts|^(?:Statements|Branches|Functions|Lines) +: [\d.]+%|^=+(?: Coverage summary =+)?$'
    - '^coverage: [\d.]+% of statements|^\s+\S+\s+coverage: [\d.]+% of statements|^\?\s+\S+\s+\[no test files\]$|^(?:Line |Branch )?Coverage(?::| report generated) '
    - '^[#ℹ] (?:.*\| +(?:[\d.]+|line %)? +\| +(?:[\d.]+|branch %)? +\||-{20,}$|(?:start|end) of coverage report$)'
    - '^[#ℹ] (?:suites|pass|fail|cancelled|skipped|todo) \d+$|^1\.\.\d+$|^\s+\d+ (?:failing|pending)$'
    - '^\s*\d+ ?\|(?: |$)|^\s+\| +\^+$|^ +\d+ +(?:\d+ )?│(?: |$)'  # the source around a failing line, and the mark below it
    - '^\s+at .*(?:node:|node_modules/|<anonymous>\)?$)|^\s+at (?:java|jdk|sun|org\.junit)\b'
    - '^\d+ actionable tasks?: '
    - '^=== (?:RUN|PAUSE|CONT|NAME) +\S+$'  # Go's parallel tests take turns in any order
    - '^(?:##\[\w+\]|::\w+ [^:]*::)?triagebot gate: '
  examples: [' cart.js |     100 |      50 |     100 |     100 | 3', 'coverage: 89.6% of statements', 'ℹ pass 30', '      2 |   open(till);', '    2 2 │ open(till);']
  counter-examples: ['1 snapshot unused.', '    > 3 |   open(till);']

passed-test-line:
  match: '^\s*(?:PASS(?:ED)? |[✓✔√] |--- PASS: |ok\s)|^\{.*"Action":"(?:pass|skip|start)",'
  examples: ['PASSED tests/test_cart.py::test_total']

closing-line:  # runners print it whenever a test has failed, so beside a quarantined test it needs no log to compare with
  match:
    - '^=+ (?:FAILURES|ERRORS|short test summary info) =+$|^(?:SKIPPED|XFAIL|RERUN) |^-+ generated \w+ (?:report|file|log file): '
    - '^(?:Test Suites|Snapshots|Time): +\d[\w ,.]*$|^Ran all test suites|^Summary of all failing tests$|^ ?FAIL +\S+|^Test results written to: |^JUNIT report written to '
    - '^ *(?:Test Files|Start at|Duration) +\d|^Type Errors  no errors$|^[⎯\[\]\d/]+$|^⎯+ Failed Tests \d+ ⎯+$|^[#ℹ] duration_ms |^✖ failing tests:$|^test at \S+$'
    - '^(?:FAIL|FAILED \((?:failures|errors)=[\w=, ]+\)|exit status 1|Destroying test database .*|Failed examples:|Finished in \d[\w. ]*(?: \(files took .* to load\))?|Time: [\w:. ]+, Memory: [\d.]+ ?MB|Randomized with seed \d+.*)$'
    - '^error: \d+ targets? failed:$|^\s+`(?:-p \S+ )?--(?:lib|doc|(?:test|bin) \S+)`$|^Total Test time \(real\) =|^The following tests FAILED:$|^Output from these tests are in: |^Use "--rerun-failed '
    - '^\[INFO\](?: |$)|^\[ERROR\](?: *$| (?:-> \[Help|\[Help|To see the full|Re-run Maven|For more information|Please refer to|See |After correcting|  mvn <))'
    - '^Used shuffle seed: \d+ \(\w+\)$|^(?:Total (?:database \w+|run)|  (?:Creating|Cloning) \S+) took [\d.]+s$'  # Django's
    - '^Stack backtrace:$|^ +\d+: <unknown>$'  # Deno's own, under RUST_BACKTRACE
    - '^\* (?:What went wrong|Try):$|^> (?:There were failing tests|Run with --|Get more help)|^\d+ tests? completed, |^\d+ tests? failed:$'
    - '^\s*(?:\S+: (?:exit 1 \(|FAIL code 1 |_exit> )|evaluation failed :\()|^info Visit https://yarnpkg'
  examples: ['=========== short test summary info ===========', 'Ran all test suites.', '[INFO] BUILD FAILURE', Total run took 0.029s]
  counter-examples: ['1 snapshot unused.', '--------- snapshot report summary ---------']

fixture-error:  # pytest books it to a test, but a fixture of the module or the session may have raised it
  match: '^_+ ERROR at (?:setup|teardown) of |^ERROR \S+::|^\S+::\S+(?:\[.*\])? ERROR\b|\] ERROR \S+::|^failed on (?:setup|teardown) with '
  examples: ['ERROR tests/test_tax.py::test_rate - AssertionError', '____ ERROR at teardown of test_rate ____']
  counter-examples: ['FAILED tests/test_tax.py::test_rate - ValueError: no rate']

counts-parents-too:  # gotestsum counts each try, and each parent of a failed subtest, as a failure
  match: '^DONE (?:\d+ runs, )?\d+ tests?, '
  examples: ['DONE 3 runs, 9 tests, 4 failures in 2.1s', 'DONE 9 tests, 1 failure in 2.1s']

other-count:  # in a runner's closing count. A job is green only if the base or a passing run has as many
  match:
    - '(?P<count>[1-9]\d{0,8}) (?P<what>xfailed|xpassed|deselected|risky|incomplete)\b'
    - '\b(?P<what>Risky|Warnings|Incomplete|Deprecations|Notices|unexpected successes|expected failures)[:=] ?(?P<count>[1-9]\d{0,8})'
  examples: ['1 failed, 2 xfailed', 'Tests: 4, Failures: 1, Risky: 1.']
  counter-examples: ['1 failed, 41 passed, 3 warnings']

may-fail-the-run:  # so even beside a quarantined test, a passing run must have as many
  match: '^(?:Risky|Warnings|unexpected successes)$'
  examples: [Risky]
  counter-examples: [xfailed]

error-properties:  # Vitest ends an annotation with them, though its report leaves them out
  match: '^⎯+$|^Serialized Error: \{'
  examples: ["Serialized Error: { code: 'ENOENT' }"]
