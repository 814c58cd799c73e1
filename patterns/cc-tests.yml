# Test runners for C and C++. CTest and Meson run the others, which may print `3: ` before each line.
patterns:
  - id: gtest.test-failed
    title: &failed ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*(?:\d+: )?\[  FAILED  \] (?P<test>[\w/]+\.[\w/]+)(?:, where .*?)?(?: \(\d+ ms\))?$'
    advice: Run the test's program with `--gtest_filter={test}`.
    examples: [{log: '[  FAILED  ] Cart.Total (0 ms)', captures: {test: Cart.Total}}]

  - id: gtest.assertion
    title: An assertion of a test
    category: test
    rank: detail
    match:
      - '^\s*(?:\d+: )?(?:(?P<file>\S+?):(?P<line>\d+)|unknown file): Failure$'
      - '^\s*(?:\d+: )?(?:(?P<file>\S+?)\((?P<line>\d+)\)|unknown file): error: (?P<message>.+)'
    context:
      - {before: '\[ RUN      \] (?P<test>\S+)', until: '\[(?:       OK |  FAILED  )\]', within: 400, presence: required, shared: true}
      - {after: '^(?:\d+: )?(?P<message>.+)', until: '^(?:\d+: ?)?(?:$|\s*\[(?:  FAILED|  SKIPPED| RUN|-{10}))|: Failure$|Stack trace:', within: 100, all: true}
    examples:
      - log: "[ RUN      ] Cart.Total\ncart_test.cc:2: Failure\nValue of: empty"
        captures: {test: Cart.Total, line: 2, message: 'Value of: empty'}
      - "[ RUN      ] Cart.Total\ncart_test.cc(2): error: Value of: empty"

  - id: catch2.test-failed
    title: ['{test} failed: {statement}', '{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:\d+: )?(?P<file>\S+?)[:(](?P<line>\d+)\)?: FAILED:$'
    context:
      - {before: '^(?:\d+: )?(?![-.]{70}|\S+[:(]\d+\)?:?(?: [A-Z]+:)?$|with |due to |warning:)(?P<test>\S.*)', within: 100}
      - {after: '^(?:\d+: )?  (?P<statement>[A-Z_]+\(.*)', within: 1}
      - {after: '^(?:\d+: )?  (?P<message>.+)', until: '^(?:\d+: )?(?:[-=]{70}|\S+[:(]\d+\)?: [A-Z]+:$)', within: 100, all: true}
    advice: Run the test's program with the test's name as its argument.
    examples:
      - log: "cart adds up\ncart.cc:3\n\ncart.cc:4: FAILED:\n  REQUIRE( total == 100 )"
        captures: {test: cart adds up, line: 4, statement: REQUIRE( total == 100 )}

  - id: doctest-cc.test-failed
    title: *failed
    category: test
    match: '^(?:\d+: )?(?P<file>\S+?)[:(](?P<line>\d+)\)?: (?:FATAL )?ERROR: (?P<message>.+)'
    context:
      - {before: '^(?:\d+: )?TEST CASE:  (?P<test>.+)', within: 100, presence: required, shared: true}
      - {after: '^(?:\d+: )?  +(?:values: )?(?P<detail>.+)', until: '^(?:\d+:)?$', within: 40, all: true}
    advice: Run the test's program with `--test-case={test}`.
    examples: ["TEST CASE:  cart adds up\n\ncart.cc:3: ERROR: CHECK( total == 100 ) is NOT correct!"]

  - id: boost.test-failed
    title: *failed
    category: test
    match: '^(?:\d+: )?(?:unknown location|(?P<file>\S+?))[:(](?P<line>\d+)\)?: (?:fatal )?error:? in "(?P<test>[^"]+)": (?P<message>.+)'
    advice: Run the test's program with `--run_test={test}`.
    examples:
      - log: 'cart.cpp(9): error: in "cart/total": check total == 100 has failed [90 != 100]'
        captures: {test: cart/total, line: 9}

  - id: qtest.test-failed
    title: *failed
    category: test
    match: '^(?:\d+: )?FAIL!  : (?P<test>\S+?)\((?P<row>.*?)\) (?P<message>.+)'
    context:
      - {after: '^(?:\d+: )?\s+(?P<detail>(?:Actual|Expected) .+)', within: 2, all: true}
      - {after: 'Loc: \[(?P<file>.+)\((?P<line>\d+)\)\]', within: 4}
    identity: ['{test}[{row}]', '{test}']
    signature: '{test} {row} {message} {detail}'
    advice: Run the test's program with the function's name as its argument.
    examples: ['FAIL!  : CartTest::total() Compared values are not the same']

  - id: unity.test-failed
    title: *failed
    category: test
    match: '^(?:\d+: )?(?P<file>\S+\.c(?:pp)?):(?P<line>\d+):(?P<test>\w+):FAIL(?:: ?(?P<message>.+))?$'
    advice: Run the test locally.
    examples: ['test_cart.c:12:test_total:FAIL: Expected 100 Was 90']

  - id: cmocka.test-failed
    title: *failed
    category: test
    match: '^(?:\d+: )?\[   LINE   \] --- (?P<file>\S+):(?P<line>\d+): error: '
    context:
      - {after: '\[  FAILED  \] (?P<test>\w+)$', within: 3, presence: required}
      - {before: '\[  ERROR   \] --- (?P<message>.+)', within: 5}
    advice: Run the test's program locally.
    examples:
      - log: "[  ERROR   ] --- 0x5a != 0x64\n[   LINE   ] --- test_cart.c:9: error: Failure!\n[  FAILED  ] test_total"
        captures: {test: test_total, message: 0x5a != 0x64}

  - id: lit.test-failed
    title: *failed
    category: test
    match: '^\*+ TEST ''(?P<test>.+ :: .+)'' FAILED \*+$'
    context: [{after: '\berror: (?P<message>.+)', until: &lit-ends '^\*{20}$', within: 400, all: true}]
    block: {until: *lit-ends, within: 400}
    advice: Run the file with `lit -v`.
    examples:
      - log: "**** TEST 'Shop :: total.ll' FAILED ****\ntotal.ll:4:10: error: CHECK: expected string not found in input"
        captures: {test: 'Shop :: total.ll'}

  - id: ctest.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*(?:\d+/\d+ )?Test +#\d+: (?P<test>.+?) \.*(?:\*\*\*(?:Failed|(?P<message>Timeout|Not Run|Exception: .*?))|(?P<message>(?:Subprocess|Child) aborted)\*\*\*Exception:)\s.*sec$'
    context:
      # Where the program's own runner names its failed tests, those are the findings.
      - after: '\[  FAILED  \] |: FAILED:$|^TEST CASE:  |error:? in "|^FAIL!  : '
        until: &next-test '^\s*(?:Start +\d+: |(?:\d+/\d+ )?Test +#\d+: |\d+% tests passed)'
        within: 400
        presence: forbidden
      # With -V and -j, what follows is the output of another test.
      - {after: '(?P<detail>^.{0,200}\b(?:[Ee]rror|ERROR|[Ff]ail|FAIL|[Aa]ssert|[Ee]xpected).*)', until: &output-ends [*next-test, '^(?:\d+:(?: |$)|test \d+$)'], within: 400, all: true}
      # With -V, the output comes first.
      - {before: '^\d+: (?P<detail>.{0,200}\b(?:[Ee]rror|ERROR|[Ff]ail|FAIL|[Aa]ssert|[Ee]xpected).*)', until: [*next-test, ' \d+ FAILED TESTS?$'], within: 400, all: true}
      # With no word of failure in it, all that the test printed tells its failures apart.
      - {after: '^(?P<detail>.+)', until: *output-ends, within: 400, all: true}
    block: {until: *output-ends, within: 400}
    advice: &ctest-advice Run it from the build folder.
    command: &ctest ctest --output-on-failure -R ^{test:regex}$
    examples:
      - {log: '2/2 Test #2: ledger ...........................***Failed    0.00 sec', captures: {test: ledger}}
      - {log: "1/1 Test #1: ledger ...***Failed  0.00 sec\nsum is 90\n\n0% tests passed", captures: {detail: sum is 90}}
      - {log: '1/2 Test #1: till ....***Exception: SegFault  0.10 sec', captures: {message: 'Exception: SegFault'}}

  - id: ctest.listed
    title: '{test} failed'
    category: test
    match: '^\s+\d+ - (?P<test>.+?) \((?:Failed|Timeout|SEGFAULT|ILLEGAL|Not Run|Subprocess aborted|Child aborted|OTHER_FAULT|BAD_COMMAND|NUMERICAL|Exit code \w+)\)'
    context: [{before: 'Test +#\d+: .*\*\*\*', within: 400, presence: forbidden}]
    advice: *ctest-advice
    command: *ctest
    examples: [{log: "\t  2 - ledger (Failed)", captures: {test: ledger}}]

  # Only a repeat lacks `1/4` at its start. With `--repeat until-fail` such lines come in runs, so this one must stand alone.
  - id: ctest.passed-on-repeat
    title: '{test} passed when repeated'
    category: test
    rank: retried
    match: '^\s+Test +#\d+: (?P<test>.+?) \.* +Passed +[\d.]+ sec$'
    context:
      - {before: 'Test +#\d+: .*\*\*\*', until: 'Test +#\d+: .* Passed ', within: 400, presence: required, shared: true}
      - {after: '^\s+Test +#\d+: ', until: '^\s*\d+/\d+ Test +#|^\d+% tests passed', within: 400, presence: forbidden}
    examples:
      - log: "2/4 Test #2: sync ....***Failed    0.00 sec\n    Start 2: sync\n    Test #2: sync ....   Passed    0.00 sec"
        captures: {test: sync}
    counter-examples:
      - "    Test #1: cart ....***Failed  0.00 sec\n    Test #2: sync ....   Passed  0.00 sec\n    Test #2: sync ....***Failed  0.00 sec"

  - id: meson.test-failed
    title: '{test} failed'
    category: test
    match: '^\s*\d+/\d+ (?:\S+ / )?(?P<test>\S.*?) +(?<!EXPECTED )(?:FAIL|TIMEOUT|ERROR|UNEXPECTEDPASS) +[\d.]+ ?s\b\s*(?P<message>.+)?'
    context:
      - after: '^(?!>>> |―|std(?:out|err):$)(?P<detail>.+)'
        until: &meson-ends '^\s*\d+/\d+ \S.* [A-Z]{2,} +[\d.]+ ?s\b|^Summary of Failures:|^Ok: +\d'
        within: 400
        all: true
    block: {until: *meson-ends, within: 400}
    advice: Run it from the build folder.
    command: meson test --print-errorlogs {test}
    examples: [{log: '2/3 shop:unit / ledger   FAIL   0.01s   exit status 1', captures: {test: ledger}}]

  - id: automake.test-failed
    title: '{test} failed'
    category: test
    match: '^(?:FAIL|XPASS): (?P<test>[\w./-]+)$'
    context: [{after: '^(?:(?:PASS|SKIP|XFAIL): \S+$|Testsuite summary|# TOTAL: |\d+ of \d+ tests failed)', within: 400, presence: required}]
    advice: Its output is in the `.log` file beside it.
    command: make check TESTS={test} VERBOSE=1
    examples: ["FAIL: ledger.sh\nPASS: cart.sh"]

  - id: cc-tests.failed
    title: Tests failed
    category: test
    rank: roll-up
    match:
      - '^\s*(?:\d+: )?(?:\[  FAILED  \] (?P<failures>\d+) tests?, listed below|\d+ FAILED TESTS?$)'
      - '^\d+% tests passed, (?P<failures>[1-9]\d*) tests? failed out of'
      - '^(?:The following tests FAILED:|Errors while running CTest|Use "--rerun-failed --output-on-failure"|Output from these tests are in: )'
      - '^\s+\d+ - .+ \((?:Failed|Timeout|SEGFAULT|Subprocess aborted)\)'
      - '^(?:\[doctest\] )?(?:test cases|assertions): .*\| +[1-9]\d* failed'
      - '^(?:\[doctest\] Status: FAILURE|\*\*\* \d+ failures? (?:is |are )?detected in )'
      - '^# (?:FAIL|ERROR): +[1-9]'
      - '^FAIL: \S.* :: .* \(\d+ of \d+\)$'
    examples:
      - '[  FAILED  ] 2 tests, listed below:'
      - 50% tests passed, 1 tests failed out of 2
      - Errors while running CTest
      - "1/1 Test #1: cart ...***Failed  0.00 sec\n\t  1 - cart (Failed)"
      - 'test cases: 1 | 1 failed'
      - '[doctest] Status: FAILURE!'
      - '# FAIL:  2'

  - id: cc-tests.passing
    title: A test that starts or passes
    rank: noise
    match: ['^(?:\d+: )?\[(?: RUN      |       OK |  PASSED  )\] \S+(?: \(\d+ ms\)| tests?\.)?$', '^\s*\d+/\d+ Test +#\d+: .* Passed +[\d.]+ sec$', '^XFAIL: ']
    examples: ['[       OK ] Cart.ReportsError (0 ms)']

  - id: cc-tests.fail-fast
    title: The tests were told to stop at a failure
    rank: note
    match:
      - '\bctest\b.* (?P<flag>--stop-on-failure)'
      - '\bmeson test\b.* (?P<flag>--maxfail)\b'
      - ' (?P<flag>--gtest_(?:fail_fast|break_on_failure))(?!=(?:0|false))'
    not-run: the tests after the last failure
    keep-going: Leave out `{flag}`.
    examples: [ctest --test-dir build --stop-on-failure, meson test --maxfail 1, ./cart_test --gtest_fail_fast]

  # With --stop-on-failure in a preset, only the count shows it.
  - id: ctest.tally
    title: CTest's count
    rank: note
    tally: true
    match: '^\d+% tests passed(?:, (?P<failures>\d+) tests? failed)? out of (?P<total>\d+)'
    examples: [{log: '100% tests passed, 0 tests failed out of 4', captures: {total: 4}}, '50% tests passed, 2 tests failed out of 4']

  # CTest and Meson show a program's count only when it failed, which is no loss to a comparison with a passing log.
  - id: gtest.tally
    title: GoogleTest's count
    rank: note
    tally: true
    match: '^\[==========\] (?P<total>\d+) tests? from \d+ test (?:suites?|cases?) ran\.'
    examples: ['[==========] 4 tests from 2 test suites ran. (0 ms total)']

  - id: catch2.tally
    title: The count of Catch2 or doctest
    rank: note
    tally: true
    match:
      - '^All tests passed \(\d+ assertions? in (?P<total>\d+) test cases?\)'
      - '^(?:\[doctest\] )?test cases: +(?P<total>\d+) \|(?:.* (?P<failures>\d+) failed)?'
    examples: [All tests passed (9 assertions in 4 test cases), 'test cases: 4 | 3 passed | 1 failed']

  - id: meson.tally
    title: Meson's count
    rank: note
    tally: true
    match: '^Ok: +(?P<passed>\d+)$'
    context: [{after: '^Fail: +(?P<failures>\d+)$', within: 2, presence: required}]
    examples: [{log: "Ok:                 1\nExpected Fail:      0\nFail:               2", captures: {passed: 1, failures: 2}}]
