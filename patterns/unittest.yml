# unittest, and the runners that print as it does: Django, nose and Twisted's trial. Also doctest and Robot Framework.
patterns:
  - id: unittest.failed
    title: &title ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      # Since Python 3.11 the brackets hold the whole name.
      - '^\s*(?:FAIL|ERROR)(?: \[[\d.]+s\])?: (?P<method>[\w.]+) \((?P<test>(?P<target>[\w.]+\.(?P=method)))\)(?: (?P<subtest>.+))?$'
      - '^\s*(?:FAIL|ERROR)(?: \[[\d.]+s\])?: (?P<test>(?P<case>[\w.]+) \((?P<target>[\w.]+)\))(?: (?P<subtest>.+))?$'
    context:
      - &raised
        after: '^\s*(?!ImportError: Failed to import test module)(?P<message>[\w.]{0,200}(?:Error|Exception|Exit|Exist|Failure|Warning|Timeout|Expired|Found)(?::.*|$))'
        within: 200
        until: &next '^\s*(?:={60,}|Ran \d+ tests? in .*)$'
      - &place {after: '^\s+File "(?P<file>(?![^"]*(?:-packages|[/\\][Ll]ib[/\\]))[^"<]+)", line (?P<line>\d+)', within: 60, until: *next}
      - &detail
        after: '^(?!Traceback |  File "|    |-{40}|\? )\s*(?P<detail>\S.*)'
        within: 200
        until: &traceback-end [*next, '^(?:Stdout:|Stderr:|-+ >> begin captured |Name +Stmts +Miss|(?:XML|Slowest)\b)']
        all: true
      - &statements {after: '^    (?P<statement>[^\s^~].*)', within: 200, until: *traceback-end, all: true}
      - &frames {after: '^  (?P<frame>File "[^"]+", line \d+, in .+)', within: 200, until: *traceback-end, all: true}
    identity: &identity ['{target}.{case} {subtest}', '{target}.{case}', '{test} {subtest}', '{test}']
    block: &report {until: *next, within: 400}
    advice: &advice Run the test locally.
    command: python -m unittest {target}
    examples:
      - log: |
          FAIL: test_total (tests.test_cart.CartTest.test_total)
          ----------------------------------------------------------------------
          Traceback (most recent call last):
            File "tests/test_cart.py", line 7, in test_total
              self.assertEqual(total(), 100)
          AssertionError: 90 != 100
        captures:
          test: tests.test_cart.CartTest.test_total
          statement: self.assertEqual(total(), 100)
          message: 'AssertionError: 90 != 100'
          line: 7
      - {log: 'ERROR: test_total (tests.test_cart.CartTest)', captures: {target: tests.test_cart.CartTest}}
      - {log: 'FAIL: test_zones (tests.CartTest.test_zones) (zone=1)', captures: {subtest: (zone=1)}}

  - id: unittest.described
    title: *title
    category: test
    match: '^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (?P<test>.+)'
    unless: ['^(?:FAIL|ERROR): [\w.]+ \([\w.]+\)', '^ERROR: Failure: \w+ \(']
    context:
      - {before: '^={70}$', within: 1, presence: required}
      - {after: '^-{70}$', within: 2, presence: required}
      - *raised
      - *place
      - *detail
      - *statements
      - *frames
    block: *report
    advice: *advice
    examples:
      - |
        ======================================================================
        FAIL: An empty cart costs nothing
        ----------------------------------------------------------------------

  # nose heads each module that it cannot load with the error alone, so the traceback has to name it.
  - id: nose.load-failed
    title: ['{test} could not be loaded: {message}', 'A test module could not be loaded']
    category: test
    match: '^ERROR: Failure: \w+ \('
    context:
      - {after: '^  File "(?![^"]*(?:-packages|[/\\][Ll]ib[/\\]))(?:[^"]*?[/\\])??(?P<test>(?:[^"/\\]+[/\\])?[^"/\\]+\.py)", line \d+, in <module>', within: 100, until: *next}
      - *raised
      - *place
      - *detail
      - *frames
    block: *report
    not-run: ['the tests in {test}', the tests of a module that could not be loaded]
    advice: *advice
    examples:
      - log: "ERROR: Failure: ImportError (No module named 'rates')\n  File \"/ci/unit/test_vat.py\", line 1, in <module>"
        captures: {test: unit/test_vat.py}

  - id: unittest.progress
    title: '{test} failed'
    category: test
    rank: symptom
    generic: true
    match:
      - '^\s*(?P<method>\w+) \((?P<test>[\w.]+\.(?P=method))\)(?: (?P<subtest>[(\[].+))? \.\.\. (?:FAIL|ERROR)\b'
      - '^\s*(?P<test>(?P<case>\w+) \((?P<target>[\w.]+)\)) \.\.\. (?:FAIL|ERROR)\b'
    identity: *identity
    advice: The run ended before the report on this test. Run it locally.
    examples:
      - 'test_total (tests.test_cart.CartTest) ... FAIL'
      - {log: '  test_zones (tests.CartTest.test_zones) (zone=1) ... FAIL', captures: {test: tests.CartTest.test_zones}}

  - id: unittest.described-progress  # a test with a docstring has its result after that, on a second line
    title: A test failed
    category: test
    rank: roll-up
    match: ' \.\.\. (?:FAIL|ERROR)$'
    unless: '^\s*\w+ \([\w.]+\)'
    context: [{before: '^\s*test\w* \([\w.]+\)(?: [(\[].+)?$', within: 1, presence: required}]
    examples: ["test_total (tests.CartTest.test_total)\nAdds the tax. ... FAIL"]

  - id: unittest.trial
    title: *title
    category: test
    match: '^\[(?:FAIL\]|ERROR\])$'
    context:
      - {before: '^={79}$', within: 1, presence: required}
      - {after: '^(?P<test>\w+(?:\.\w+){2,})$', within: 200, presence: required}
      - *raised
      - *statements
    advice: *advice
    command: trial {test}
    examples:
      - |
        ===============================================================================
        [ERROR]
        builtins.KeyError: 'sku'

        shop.test.test_cart.CartTests.test_total

  - id: unittest.summary
    title: Tests failed
    category: test
    rank: roll-up
    # Its counts take in each subtest, so they are no count of tests.
    match: '^\s*FAILED \((?:[\w ]+=\d+(?:, )?)+\)$'
    examples: ['FAILED (failures=1, errors=2, skipped=3)']

  - id: unittest.tally
    title: unittest's count of tests
    rank: note
    match: '^\s*Ran (?P<total>\d+) (?:test in |tests in )[\d.]+s$'
    context: [{after: '^\s*(?:OK|FAILED) \(.*\bskipped=(?P<skipped>\d+)', within: 3}]
    tally: true
    examples: [{log: Ran 5 tests in 0.002s, captures: {total: 5}}]

  - id: unittest.failfast
    title: unittest stops at a failure
    rank: note
    match:
      - '(?:-m unittest |manage\.py test |django-admin test )(?:[^\s&|;]+ +)*?(?:--failfast|-[vb]*f[vb]*)(?: |$)'
      - 'nosetests (?:[^\s&|;]+ +)*?(?:-x|--stop)(?: |$)'
      - 'nose2 (?:[^\s&|;]+ +)*?(?:-F|--fail-fast)(?: |$)'
    not-run: the tests after the first failure
    keep-going: Leave out the flag that stops at the first failure.
    examples:
      - 'python -m unittest discover -f'
      - 'python manage.py test --failfast'
      - 'nosetests -x'

  - id: unittest.group-failed
    title: A class or a module of tests could not start
    rank: note
    match:
      - '^\s*ERROR(?: \[[\d.]+s\])?: (?:setUpClass|setUpModule) \((?P<group>[\w.]+)\)'
      - '^\s*ERROR(?: \[[\d.]+s\])?: (?P<group>[\w.]+) \(unittest2?\.loader\.(?:_FailedTest|ModuleImportFailure)'
      - '^ERROR: test suite for <(?:class|module) ''(?P<group>[\w.]+)'''
    not-run: the tests in {group}
    examples:
      - {log: 'ERROR: setUpClass (tests.TillTest)', captures: {group: tests.TillTest}}
      - 'ERROR: tests.test_vat (unittest.loader._FailedTest.tests.test_vat)'

  - id: doctest.failed
    title: The example {example} in {file} failed
    category: test
    match: '^Failed example:$'
    context:
      - {before: '^File "(?P<file>[^"]+)", line (?P<line>\d+|\?), in (?P<test>\S+)', within: 1}
      - {after: '^    (?P<example>\S.*)', within: 1}
      - {after: '^    (?P<detail>\S.*)', within: 40, until: &example-end '^(?:\*{60,}|Trying:)$', all: true}
    block: {until: *example-end}
    advice: Make the example agree with what the code now prints.
    command: python -m doctest {file}
    examples:
      - log: "File \"tax.py\", line 3, in tax.rate\nFailed example:\n    rate()\nExpected:\n    20\nGot:\n    19"
        captures: {test: tax.rate, example: rate()}

  - id: robot.failed
    title: *title
    category: test
    match: '^(?P<test>\S.*?)(?: :: .*?)? +\| FAIL \|$'
    # A suite's line is followed by its counts.
    context: [{after: '^(?!\d+ (?:critical )?tests?, )(?P<message>\S.*)', within: 1, presence: required}]
    advice: Run the test locally, or open `log.html` from the job's artifacts.
    command: robot --test {test} .
    examples: ["Adds Tax                    | FAIL |\n90 != 100"]

  - id: behave.step-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^ {6}(?:ASSERT FAILED|Assertion Failed): (?P<message>.+)'
    context:
      - {before: '^ +Scenario(?: Outline)?: (?P<test>.+?) +# (?P<file>\S{1,400}\.feature):(?P<line>\d+)$', within: 100, presence: required, shared: true}
      - {before: '^ +(?P<statement>(?:Given|When|Then|And|But) .+?) +# ', within: 1}
    advice: Run the scenario locally.
    command: behave {file}:{line}
    examples:
      - log: "  Scenario: Adds tax  # features/cart.feature:2\n    Then the total is 100 # steps/cart.py:4\n      ASSERT FAILED: the total is 90"
        captures: {test: Adds tax, message: the total is 90}

  - id: behave.failed
    title: '{test} failed'
    category: test
    match: '^  (?P<file>\S{1,400}\.feature):(?P<line>\d+)  (?P<test>.+)'
    context: [{before: '^(?:Failing|Errored) scenarios:', until: '^$', within: 200, presence: required}]
    generic: true  # the summary does not say why it failed
    advice: Run the scenario locally.
    command: behave {file}:{line}
    examples: ["Failing scenarios:\n  features/cart.feature:3  Paying for a cart"]

  - id: django.system-check
    title: 'Django''s check {rule} failed: {message}'
    category: config
    match: '^SystemCheckError: System check identified'
    context: [{after: '^\S+: \((?P<rule>\w+\.[EC]\d+)\) (?P<message>.+)', within: 30, all: true}]
    advice: Fix what the check names.
    command: python manage.py check
    examples: ["SystemCheckError: System check identified some issues:\n\nERRORS:\nshop.Cart.total: (fields.E130) DecimalFields must define a 'decimal_places' attribute."]

  - id: django.missing-migration
    title: 'The models of {app} have changes with no migration'
    category: lint
    rank: symptom
    match: '^Migrations for ''(?P<app>\w+)'':$'
    context:
      - {after: '^    [-+~] (?P<change>.+)', within: 100, until: '^\S', all: true}
      # Without `--check` the command passes, and the step goes on.
      - {after: 'exit(?:ed with| code) [1-9]', within: 100, until: '^(?! |Migrations for |.*exit)', presence: required, shared: true}
    advice: Make the migration, and commit it.
    command: python manage.py makemigrations {app}
    examples: ["Migrations for 'cart':\n  cart/migrations/0001_initial.py\n    + Create model Cart\nProcess completed with exit code 1."]
    counter-examples: ["Migrations for 'cart':\n  cart/migrations/0001_initial.py\nOperations to perform:\nProcess completed with exit code 1."]

  - id: django.command
    title: 'A Django command failed: {message}'
    category: config
    match: '^CommandError: (?P<message>.+)'
    advice: Run the same `manage.py` command locally.
    examples: ['CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph']
