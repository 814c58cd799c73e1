# pytest tells of a failed test up to three times: as it runs, in its report, and in the short summary.
patterns:
  - id: pytest.failed
    title: &title ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^(?:\d+: |[\w.-]+ +\| )?\s*(?:FAILED|ERROR) (?:\[[\d.]+s\] )?(?P<test>(?P<file>[^\s:]+\.(?:py|rst|txt|md|ipynb|ya?ml))::[^\s\[]+(?:\[.*?\])?)(?:@\S+)?(?: - (?P<message>.+)| -?\.\.\.)?$'
      - '^\s*SUBFAIL(?:ED)? ?(?P<subtest>[\[(].*[\])]) (?P<test>(?P<file>[^\s:]+\.py)::\S+)(?: - (?P<message>.+))?$'
      - '^FAIL (?P<test>(?P<file>[^\s:]+\.py)::\S+)$'
    identity: &identity ['{test} {subtest}', '{test}']
    # On CI the whole message follows. Lines of it that are not indented are known by repeating the report.
    block: {until: '^(?!assert )\S|^\s*(?:FAILED|ERROR|SUBFAIL|==)'}
    advice: &advice Run the test locally.
    command: pytest {test}
    examples:
      - log: 'FAILED tests/test_tax.py::test_rate - ZeroDivisionError: division by zero'
        captures: {test: 'tests/test_tax.py::test_rate', message: 'ZeroDivisionError: division by zero'}
      - log: 'FAILED tests/test_tax.py::TestRate::test_zone[north - east] - assert 1 == 2'
        captures: {test: 'tests/test_tax.py::TestRate::test_zone[north - east]', message: assert 1 == 2}
      - log: 'SUBFAILED(zone=2) tests/test_tax.py::test_zones - assert 2 == 1'
        captures: {subtest: (zone=2)}
      - 'FAIL tests/test_tax.py::test_rate'
      - 'tests-1  | FAILED tests/test_tax.py::test_rate - assert 1 == 2'
    counter-examples: ['XFAIL tests/test_tax.py::test_rate - not yet']

  - id: pytest.module-failed
    title: *title
    category: test
    match: '^\s*(?:FAILED|ERROR) (?P<test>(?P<file>[^\s:]+\.py))(?: - (?:ImportError while .*|(?P<message>.+)))?$'
    not-run: &module the tests in {test}
    advice: *advice
    command: pytest {test}
    examples:
      - 'ERROR tests/test_stock.py'
      - {log: "ERROR tests/test_stock.py - KeyError: 'till'", captures: {message: "KeyError: 'till'"}}

  - id: pytest.progress
    title: *title
    category: test
    match:
      - '^\s*(?P<test>(?P<file>[^\s:]+\.py)::[^\s\[]+(?:\[.*\])?)(?: <- \S+)? (?:FAILED|ERROR)(?: \[[\d.]+s\])?(?: +\[[ \d%/]+\])?$'
      - '^\s*\[gw\d+\](?: \[[ \d%/]+\])? (?:FAILED|ERROR) (?P<test>(?P<file>[^\s:]+\.py)::[^\s\[@]+(?:\[.*\])?)'
    # Alone, it does not say how the test failed.
    generic: true
    advice: *advice
    command: pytest {test}
    examples:
      - 'tests/test_tax.py::test_rate FAILED                 [ 50%]'
      - log: '[gw1] [ 50%] FAILED tests/test_tax.py::test_rate'
        captures: {test: 'tests/test_tax.py::test_rate'}

  - id: pytest.report
    title: *title
    category: test
    match:
      - '^\s*__+ (?:ERROR at (?:setup|teardown) of )?(?P<test>(?!ERROR collecting )[^_ ].*?)(?: (?P<subtest>(?:\[[^\]]*\] )?\(\w+=.*\)|\[[^\[\]]*\]))? __+$'
      # A long name leaves room for a single underscore.
      - '^(?=_ )(?:_ ERROR at (?:setup|teardown) of )(?P<test>.*?) _+$'
      - '^(?=_ (?P<test>.*?) _+$)(?:_ test|_ Test)'
    context:
      - after: '^\s*E   \s*(?P<message>\S.*)'
        within: 400
        until: &traceback-end
          - &section '^\s*(?:_+ [^_ ].* _+|==+ .* ==+|===Flaky Test Report===|!!+ .* !!+|--+ (?:coverage:|generated \w+|benchmark\b|[\w -]*\b(?:summary|report|results|statistics) --) ?.*|\d+ (?:failed|passed|errors?)\b.* in [\d.]+ ?s.*)$'
          - '^\s*-+ Captured '
        presence: required
      - &detail {after: '^\s*E   \s*(?P<detail>[^\s?].*)', within: 400, until: *traceback-end, all: true}
      - &marked {after: '^>\s+(?P<statement>\S.*)', within: 400, until: *traceback-end, all: true}
      # `--tb=short` marks no line, and prints no source but the statements.
      - &unmarked {after: '^    (?P<statement>[^\s^~].*)', within: 100, until: '^(?:>|E   |_+ [^_ ]|==)', all: true}
      - &frames {after: '^\s*(?P<frame>(?:[A-Z]:)?[^\s:]+\.py:\d+:(?: in \S+| [\w.]+)?)$', within: 400, until: *traceback-end, all: true}
      - &place
        after: '^\s*(?!\S*(?:-packages|[/\\]lib/python|\\Lib\\))(?P<file>(?:[A-Z]:)?[^\s:]+\.py):(?P<line>\d+):(?: |$)'
        within: 400
        until: *traceback-end
      - {before: '^=+ XFAILURES =+$', within: 400, until: '^==+ (?!XFAILURES)', presence: forbidden}
    identity: *identity
    block: &report {until: *section, within: 400}
    advice: *advice
    command: pytest {file}
    examples:
      - log: |
          ________________________________ test_total ________________________________

              def test_total():
          >       assert total([40, 60]) == 100
          E       assert 90 == 100

          tests/test_cart.py:14: AssertionError
          --------------------------- Captured stdout call ---------------------------
          E   printed by the test
          ========================= 1 failed, 3 passed in 0.12s ======================
        captures:
          test: test_total
          statement: assert total([40, 60]) == 100
          message: assert 90 == 100
          detail: assert 90 == 100
          file: tests/test_cart.py
          line: 14
      - log: |
          ________________________________ test_total ________________________________
          tests/test_cart.py:9: in test_total
              total("DE")
          shop/tax.py:3: in total
              return RATES[country]
                     ^^^^^^^^^^^^^^
          E   KeyError: 'DE'
        captures:
          statement: "total(\"DE\")\nreturn RATES[country]"
          frame: "tests/test_cart.py:9: in test_total\nshop/tax.py:3: in total"
      - log: "_ ERROR at setup of test_total _\nE       fixture 'cart' not found"
        captures: {test: test_total}
      - log: "_ test_total[a-very-long-name] _\nE       assert 90 == 100"
        captures: {test: 'test_total[a-very-long-name]'}
      - log: "____ test_zones (zone=1) ____\nE       assert 1 == 0"
        captures: {test: test_zones, subtest: (zone=1)}

  - id: pytest.collection-error
    title: ['{test} could not be collected: {message}', '{test} could not be collected']
    category: test
    match: '^\s*_+ ERROR collecting (?P<test>.+?) _+$'
    context:
      # A syntax error's first `E` lines are its place and source.
      - {after: '^\s*E   (?P<message>[\w.]+(?::.*)?)$', within: 400, until: *traceback-end}
      - {after: '^(?P<message>[\w.]*(?:Error|Exception): .*)', within: 400, until: *traceback-end}
      - {after: '^\s*(?:E +)?(?P<message>\S.*)', within: 3, until: *traceback-end}
      - *detail
      - *marked
      - *unmarked
      - *frames
      - *place
    block: *report
    not-run: *module
    advice: *advice
    command: pytest {test}
    examples:
      - log: "____ ERROR collecting test_tax.py ____\nE     File \"tax.py\", line 1\nE   SyntaxError: invalid syntax"
        captures: {test: test_tax.py, message: 'SyntaxError: invalid syntax'}
      - log: "____ ERROR collecting test_tax.py ____\nimport file mismatch:"
        captures: {message: 'import file mismatch:'}

  - id: pytest.native-report
    title: *title
    category: test
    match: '^__+ (?:ERROR at (?:setup|teardown) of )?(?P<test>(?!ERROR collecting )[^_ ].*?)(?: (?P<subtest>\(\w+=.*\)))? __+$'
    context:
      - after: '^(?:Traceback \(most recent call last\):|  File ")'
        within: 3
        until: '^(?!\[gw\d|$|Traceback |  File ")'
        presence: required
      - {after: '^(?P<message>[\w.]*(?:Error|Exception|Failed)\b.*)', within: 400, until: *traceback-end}
      - {after: '^(?!\[gw\d|Traceback |  File "|    )\s*(?P<detail>[^\s?].*)', within: 400, until: *traceback-end, all: true}
      - {after: '^    (?P<statement>[^\s^~].*)', within: 400, until: *traceback-end, all: true}
      - {after: '^  (?P<frame>File "(?![^"]*-packages)[^"]+", line \d+, in .+)', within: 400, until: *traceback-end, all: true}
      - {after: '^  File "(?P<file>(?![^"]*(?:-packages|[/\\][Ll]ib[/\\]))[^"<]+)", line (?P<line>\d+)', within: 400, until: *traceback-end}
    identity: *identity
    block: *report
    advice: *advice
    examples:
      - log: |
          ______ test_total ______
          Traceback (most recent call last):
            File "tests/test_cart.py", line 9, in test_total
              assert total() == 100
          AssertionError: 90 != 100
        captures: {message: 'AssertionError: 90 != 100', statement: assert total() == 100, line: 9}

  - id: pytest.group-report  # pytest prints a group of exceptions as Python does, whatever `--tb` says
    title: *title
    category: test
    match: '^__+ (?:ERROR at (?:setup|teardown) of )?(?P<test>(?!ERROR collecting )[^_ ].*?) __+$'
    context:
      - {after: '^  \+ Exception Group Traceback ', within: 3, until: '^(?!\[gw\d|$|  \+ Exception Group )', presence: required}
      - {after: '^  \| (?P<message>[\w.]+: .* \(\d+ sub-exceptions?\))$', within: 400, until: *traceback-end}
      - {after: '^ {4,}\| (?!Traceback |Exception Group )(?P<detail>\S.*)', within: 400, until: *traceback-end, all: true}
      - {after: '^ +\|     (?P<statement>[^\s^~].*)', within: 400, until: *traceback-end, all: true}
      - {after: '^ +\|   (?P<frame>File "(?![^"]*-packages)[^"]+", line \d+, in .+)', within: 400, until: *traceback-end, all: true}
      - {after: '^ +\|   File "(?P<file>(?![^"]*(?:-packages|[/\\][Ll]ib[/\\]))[^"<]+)", line (?P<line>\d+)', within: 400, until: *traceback-end}
    identity: *identity
    block: *report
    advice: *advice
    examples:
      - log: |
          ______ test_total ______
            + Exception Group Traceback (most recent call last):
            |   File "tests/test_cart.py", line 9, in test_total
            |     async with TaskGroup() as tasks:
            | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)
            +-+---------------- 1 ----------------
              | KeyError: 'tea'
              +------------------------------------
        captures: {detail: "KeyError: 'tea'", statement: 'async with TaskGroup() as tasks:', line: 9}

  - id: pytest.plain-report  # from `pytest.fail(..., pytrace=False)`: a message, and no traceback
    title: *title
    category: test
    match: '^__+ (?P<test>[^_ ]\S*) __+$'
    context:
      - {after: '^(?!\[gw\d|Traceback )(?P<message>[\w\[].*)', within: 2, until: '^$|^Traceback ', presence: required}
      - {after: '^\s*E   ', within: 400, until: *traceback-end, presence: forbidden}
      - {after: '^(?!\[gw\d)(?P<detail>\S.*)', within: 20, until: *traceback-end, all: true}
      - {before: '^(?:=+ (?:FAILURES|ERRORS) =+|E   .*)$', within: 400, until: '^==+ (?!FAILURES|ERRORS)', presence: required, shared: true}
    block: *report
    advice: *advice
    examples:
      - log: "==== FAILURES ====\n______ test_total ______\nThe till is not running\n==== 1 failed in 0.1s ===="
        captures: {test: test_total, message: The till is not running}

  - id: pytest.missing-import
    title: What a test module could not import
    category: test
    rank: detail
    match: '^ImportError while importing test module ''(?P<test>.+)''\.$'
    context:
      - after: '^E   \w+: (?:No module named|cannot import name) ''(?P<name>[\w.]+)'''
        within: 60
        until: *section
    examples:
      - log: "ImportError while importing test module '/shop/test_tax.py'.\nE   ModuleNotFoundError: No module named 'rates'"
        captures: {name: rates}

  - id: pytest.doctest
    title: The doctest of {test} failed
    category: test
    match: '^_+ \[doctest\] (?P<test>\S+) _+$'
    context:
      - {after: '^(?P<detail>    \S.*|UNEXPECTED EXCEPTION: .*)', within: 100, until: *section, all: true}
      - {after: '^(?P<file>\S{1,400}):(?P<line>\d+): (?:DocTestFailure|UnexpectedException)', within: 200, until: *section}
    block: {until: *section, within: 200}
    advice: Make the example in the docstring agree with what the code now prints.
    command: pytest --doctest-modules {file}
    examples: ['__________ [doctest] shop.tax.rate __________']

  - id: pytest.worker-crashed
    title: A worker crashed while running {test}
    category: test
    match: '^worker ''gw\d+'' (?P<message>crashed) while running [''"](?P<test>(?P<file>[^:]+)::.+)[''"]$'
    generic: true
    advice: Run the test without `-n` to see the crash.
    command: pytest {test}
    examples: ["worker 'gw0' crashed while running 'tests/test_tax.py::test_rate'"]

  - id: pytest.conftest
    title: 'pytest could not load {file}: {message}'
    category: exception
    match: '^E   (?P<message>\w.*)'
    context:
      - before: '^(?:ImportError while loading conftest ''|ERROR: could not load )(?P<file>.+?\.py)'
        within: 80
        until: '^E   \w|^[_=]{3}'
        presence: required
      - {after: '^E   \s*(?P<detail>\S.*)', within: 40, until: '^(?!E)', all: true}
    not-run: the tests
    advice: No test ran. Fix the error in the conftest or in what it imports.
    examples:
      - log: "ImportError while loading conftest '/shop/conftest.py'.\nE   ModuleNotFoundError: No module named 'rates'"
        captures: {message: "ModuleNotFoundError: No module named 'rates'"}

  - id: pytest.raised
    title: 'A test raised {message}'
    category: exception
    rank: symptom
    match: '^E   \s*(?P<message>[\w.]*(?:Error|Exception)\b.*|assert .+|Failed: .+|[\w.<>]+\.[A-Z]\w+(?:: .*)?$|[A-Z][a-z]+[A-Z]\w+(?:: .*)?$)'
    advice: Read the traceback above this line for the test that raised it.
    examples: ["E       KeyError: 'warehouse'"]

  - id: pytest.internal-error
    title: 'pytest itself failed: {message}'
    category: exception
    match: '^INTERNALERROR> (?P<message>[\w.]*(?:Error|Exception|Warning|Exit)\b.*)'
    advice: A plugin or a conftest hook raised. Check that the plugins suit this version of pytest.
    examples: ["INTERNALERROR> AttributeError: 'Config' object has no attribute 'shop'"]

  - id: pytest.usage
    title: 'pytest could not start: {message}'
    category: config
    match:
      - '^ERROR: (?P<message>(?:file or directory not found|file not found|not found|found no collectors for):? (?P<name>\S+))'
      - '^(?:pytest|py\.test|__main__\.py): error: (?P<message>.+)'
      - '^ERROR: (?P<message>(?:Unknown config option|Missing required plugins): .+)'
    advice: Check the paths and options given to pytest, and that the plugins that they need are installed.
    examples:
      - 'ERROR: file or directory not found: tests/unit'
      - 'pytest: error: unrecognized arguments: --cov'
      - 'ERROR: Missing required plugins: pytest-xdist'

  - id: pytest.no-tests
    title: pytest found no tests
    category: config
    rank: symptom
    generic: true
    match: '^=* ?no tests ran in [\d.]+ ?s'
    advice: Check the paths and the `-k` or `-m` filters.
    examples: ['======= no tests ran in 0.01s =======']

  - id: pytest.timeout
    title: A test ran out of time
    category: timeout
    rank: symptom
    generic: true
    match: '^[^+]*\+{5,} Timeout \+{5,}$'
    advice: The main thread's stack, below this line, shows where it hung.
    examples: ['+++++++++++++++ Timeout +++++++++++++++']

  # None of these says how the test ended.
  - id: pytest.rerun
    title: '{test} was run again'
    category: test
    rank: retried
    match:
      - '^(?:\[gw\d+\](?: \[[ \d%/]+\])? )?(?P<attempt>RERUN) (?P<test>[^\s:]+\.py::[^\s\[@]+(?:\[.*\])?)'
      - '^(?P<test>[^\s:]+\.py::[^\s\[]+(?:\[.*\])?)(?: <- \S+)? (?P<attempt>RERUN)\b'
      - '^(?P<test>\w+(?:\[.*\]| \([\w.]+\))?) failed \((?P<attempt>\d+) runs remaining out of \d+\)\.$'  # the flaky plugin
    examples:
      - {log: 'RERUN tests/test_pay.py::test_webhook', captures: {test: 'tests/test_pay.py::test_webhook'}}
      - 'tests/test_pay.py::test_webhook RERUN                [ 50%]'
      - '[gw0] [ 50%] RERUN tests/test_pay.py::test_webhook'
      - {log: 'test_webhook failed (1 runs remaining out of 2).', captures: {test: test_webhook}}

  - id: pytest.summary
    title: ['{failures} tests failed', pytest failed]
    category: test
    rank: roll-up
    match:
      - '^(?:\d+: |[\w.-]+ +\| )?=* ?(?P<failures>\d+) failed(?:, \d+ [\w -]+)* in [\d.]+ ?s'
      - '^=* ?(?:\d+ [\w -]+, )*\d+ errors? in [\d.]+ ?s(?:econds)?(?: \(\S+\))?(?: =+)?$'
      - '^!+ (?:[\w.]*Interrupted: |KeyboardInterrupt |stopping after \d+ failures)'
      - '^=+ (?:FAILURES|ERRORS|short test summary info) =+$'
    examples:
      - {log: '========= 2 failed, 40 passed in 1.31s =========', captures: {failures: 2}}
      - '========= 1 warning, 1 error in 0.31s ========='
      - '!!!!!!! Interrupted: 1 error during collection !!!!!!!'
      - '========= FAILURES ========='

  - id: pytest.tally
    title: pytest's count of tests
    rank: note
    match: '^(?:\d+: )?=* ?(?=(?:(?P<failures>\d+) failed|(?P<passed>\d+) passed|(?P<skipped>\d+) skipped|\d+ [a-z-]+(?: passed| failed| warnings?)?)(?:, (?:(?P<passed>\d+) passed|(?P<skipped>\d+) skipped|\d+ [a-z-]+(?: passed| failed| warnings?)?))* in [\d.]+ ?s(?:econds)?(?: \(\S+\))?(?: =+)?$).*(?: passed in | passed, | failed in | failed, | skipped in | error in | errors in )'
    tally: true
    examples:
      - {log: '===== 40 passed, 2 skipped, 1 warning in 1.31s =====', captures: {passed: 40, skipped: 2}}
      - {log: '2 failed, 40 passed in 61.31s (0:01:01)', captures: {failures: 2, passed: 40}}

  - id: pytest.stopped
    title: pytest stopped at a failure
    rank: note
    match:
      - '^!+ (?:[\w.]*Interrupted: )?stopping after \d+ failures'
      - '^!+ Interrupted: Test failed, continuing from'
      - '(?:pytest |py\.test )(?:[^\s&|;]+ +)*?(?:-[vqsl]*x[vqsl]*|--exitfirst|--maxfail[= ]1)(?: |$)'
    not-run: the tests after the failure
    keep-going: Leave out `-x`, `--maxfail` and `--stepwise`.
    examples:
      - '!!!!!!! stopping after 1 failures !!!!!!!'
      - '!!!!!!! xdist.dsession.Interrupted: stopping after 1 failures !!!!!!!'
      - 'python -m pytest tests -xvs'
    counter-examples:
      - 'pytest -rx tests'
      - 'pytest --maxfail=10'
      - 'pytest tests && set -x'

  - id: pytest.collection-stopped
    title: pytest stopped after collecting
    rank: note
    match: '^!+ Interrupted: \d+ errors? during collection'
    not-run: the tests
    keep-going: Add `--continue-on-collection-errors`.
    examples: ['!!!!!!! Interrupted: 1 error during collection !!!!!!!']

  - id: pytest.interrupted
    title: pytest was stopped
    rank: note
    match:
      - '^!+ (?:KeyboardInterrupt |_pytest\.outcomes\.Exit: |session-timeout: )'
      - '^=* ?(?:xdist: )?[Mm]aximum crashed workers reached'
      - '^=* ?(?:xdist: )?worker gw\d+ crashed and worker restarting disabled'
    not-run: the remaining tests
    examples:
      - '!!!!!!! _pytest.outcomes.Exit: no database !!!!!!!'
      - 'maximum crashed workers reached: 4'

  - id: pytest.stopped-by-plugin
    title: A plugin or a hook stopped pytest
    rank: note
    match: '^!*!!! (?!.*(?:stopping after|Interrupt|Exit: |session-timeout))\S.* !!!+$'
    context: [{after: '^=* ?\d+ failed\b.* in [\d.]+ ?s', within: 2, presence: required}]
    not-run: the remaining tests
    examples: ["!!!!!!! too many failures !!!!!!!\n1 failed, 1 passed in 0.05s"]

  - id: pytest.stopped-short
    title: pytest's progress ends short of 100%
    rank: note
    match: '^=+ (?:FAILURES|ERRORS) =+$'
    context: [{before: '^(?!\[gw).* \[ +\d+%\]$', within: 2, until: '\[100%\]', presence: required}]
    not-run: the remaining tests
    examples: ["test_tax.py .F     [ 50%]\n\n==== FAILURES ===="]
    counter-examples: ["test_tax.py .F     [ 50%]\ntest_zone.py ..    [100%]\n==== FAILURES ===="]

  - id: pytest.ended-by-timeout
    title: pytest-timeout ended the process
    rank: note
    match: '^\++ Timeout \++$'
    context: [{after: '^\++ Timeout \++$|^=* ?\d+ (?:failed|passed)\b', within: 400, presence: forbidden}]
    not-run: the tests after the one that timed out
    examples: ['+++++++++++ Timeout +++++++++++']
    counter-examples: ["+++++++++++ Timeout +++++++++++\n=== 1 failed in 2.1s ==="]

  - id: pytest.setup-failed
    title: A test's fixture failed
    rank: note
    match: '^\s*_+ ERROR at setup of (?P<case>.+?) _+$'
    not-run: the tests whose setup failed
    examples: ['______ ERROR at setup of test_till ______']

  - id: pytest.not-failed
    title: A test that passed, was skipped, or was expected to fail
    rank: noise
    match:
      - '^(?:\[gw\d+\] \[[ \d%/]+\] )?(?:PASSED|XFAIL|XPASS|SKIPPED) (?:\[\d+\] )?\S+\.py:'
      - '^[^\s:]+\.py::[^\s\[]+(?:\[.*\])? (?:PASSED|XFAIL|XPASS|SKIPPED)\b'
      - '^[\d.]+s (?:call|setup|teardown) +\S+\.py::'
    examples: ['tests/test_pay.py::test_retry[Connection reset by peer] PASSED [ 10%]']

  - id: pytest.flaky-report
    title: The flaky plugin's account of an attempt
    rank: noise
    match: ['^\t(?:<class ''[\w.]+''>$|\[<TracebackEntry )', ' failed; it passed \d+ out of the required ']
    examples: ["\t<class 'AssertionError'>", 'test_never failed; it passed 0 out of the required 1 times.']
