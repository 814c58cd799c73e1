# RSpec, Minitest, test-unit and Cucumber.
patterns:
  - id: rspec.report
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s+(?:Failure/Error:(?: (?P<statement>.+))?|Got \d+ failures?(?: and \d+ other errors?)?[: ])'
    context:
      - {before: '^ {1,2}\d+\) (?!\w+:\S+/\d+(?:$|[:#]))(?P<test>.+)', within: 3, presence: required}  # not rebar3's
      - {before: '^Pending:', within: 400, until: '^Failures:$', presence: forbidden}
      # Below the first backtrace come the example's other failures, and the errors that caused this one.
      - after: '^\s++(?!#.*(?::\d+:in [`'']|\.rb:\d+$)|Shared Example Group: )(?P<message>\S.*)'
        all: true
        within: 200
        until: &next-example '^ {1,2}\d+\) |^\S'
      - {after: '^\s+# (?P<file>\./\S+_spec\.rb):(?P<line>\d+)', within: 60, until: *next-example}
    block: {until: *next-example, within: 400}
    advice: &advice Run the test locally.
    command: ['bundle exec rspec {file}:{line}', 'bundle exec rspec -e {test}']
    examples:
      - log: |
          Failures:
            1) Cart adds tax
               Failure/Error: expect(total).to eq(100)
                 expected: 100
               # ./spec/cart_spec.rb:4:in `block (2 levels) in <top (required)>'
        captures: {test: Cart adds tax, message: 'expected: 100', line: 4, statement: expect(total).to eq(100)}

  - id: rspec.failed
    title: *titles
    category: test
    match: '^rspec ''?(?P<example>(?P<file>\S+?\.rb)(?::(?P<line>\d+)|\[[\d:,]+\]))''? # (?P<test>.+)'
    advice: *advice
    command: bundle exec rspec {example}
    examples:
      - log: 'rspec ./spec/cart_spec.rb:3 # Cart adds tax'
        captures: {test: Cart adds tax, example: './spec/cart_spec.rb:3'}

  - id: rspec.outside-examples
    title: ['RSpec failed outside the examples: {message}', RSpec failed outside the examples]
    category: exception
    match: '^An error occurred (?:while loading (?P<file>\S+)|in an? `\S+` hook)\.$'
    context:
      - {after: '^  (?P<message>\S.*)', all: true, within: 10, until: '^# |^An error occurred'}
    block: {until: '^(?:An error occurred|Finished in |No examples found|Failures:)'}
    not-run: the examples
    advice: No example ran. Fix what is raised while the specs load.
    examples: ["An error occurred while loading ./spec/cart_spec.rb.\nNameError:\n  uninitialized constant Cart"]

  # It gives only the example's place, which the report of a failure lacks. So only a run that passed is sure.
  - id: rspec.retried
    title: '{test} passed when retried'
    category: test
    rank: retried
    match: '^RSpec::Retry: \w+ try (?P<test>\S+)$'
    context: [{after: '^\d+ examples?, 0 failures', within: 400, until: '^Failures:$', presence: required}]
    examples: ["RSpec::Retry: 2nd try ./spec/cart_spec.rb:5\n4 examples, 0 failures"]
    counter-examples: ["RSpec::Retry: 2nd try ./spec/cart_spec.rb:5\n4 examples, 1 failure"]

  - id: minitest.failed
    title: *titles
    category: test
    match: '^(?P<test>[A-Z][^#]*#(?P<method>test_.*?))(?: \[(?P<file>.+):(?P<line>\d+)\])?:$'
    context:
      - {before: '^\s*(?:\d+\) )?(?:Failure|Error):$', within: 1, presence: required}
      - {after: '^\s*(?P<message>\S.*)', all: true, within: 200, until: '^$|^\s+\S+:\d+:in '}
      - {after: '^\s+(?P<file>\S*(?:_test|_spec|/test_\w+)\.rb):(?P<line>\d+):in ', within: 40, until: '^$'}
    block: {until: '^$', within: 200}
    advice: *advice
    command: bundle exec ruby -Itest {file} -n {method}
    examples:
      - log: "  1) Failure:\nCartTest#test_total [test/cart_test.rb:5]:\nExpected: 100\n  Actual: 90"
        captures: {test: CartTest#test_total, line: 5, message: "Expected: 100\nActual: 90"}
    counter-examples: ["  1) Skipped:\nCartTest#test_total [test/cart_test.rb:5]:"]

  - id: minitest.reported
    title: *titles
    category: test
    match:
      - '^\s*(?:FAIL|ERROR) (?P<test>[A-Z][\w:]*#test_.*?) \([\d.]+s\)$'
      - '^\s*(?:FAIL|ERROR)\["(?P<test>test_[^"]*)", '
    context: [{after: '^\s*(?P<message>\S.*)', all: true, within: 100, until: '^$|:\d+:in '}]
    block: {until: '^$'}
    advice: *advice
    examples: [" FAIL CartTest#test_total (0.01s)\n        Expected: 100"]

  - id: test-unit.failed
    title: *titles
    category: test
    match: '^(?:Failure|Error): (?P<test>test[_:].*\([A-Z][\w:]*\))(?::(?: (?P<message>.+))?)?$'
    context:
      - {after: '^(?P<file>\S+\.rb):(?P<line>\d+):in ', until: &rule '^={20,}$'}
      - {after: '^(?P<message><.*> expected but was)$', within: 15, until: *rule}
      - {after: '^(?P<detail><.*>)\.?$', within: 15, until: *rule}
      - {after: '^\s*=> +\d+: (?P<statement>.+)', within: 15, until: *rule}
    block: {until: *rule}
    advice: *advice
    examples: ['Error: test_tax(CartTest): ZeroDivisionError: divided by 0']

  - id: cucumber.step-failed
    title: *titles
    category: test
    match: '^ {6}\S+\.feature:\d+:in [`''](?P<statement>.+)''$'
    context:
      - before: '^ +Scenario: (?P<test>.+?) +# (?P<file>\S{1,400}\.feature):(?P<line>\d+)$'
        within: 200
        until: '^ +(?:Scenario Outline|Background|Examples):'
        presence: required
        shared: true
      - {before: '^ {6,}+(?!\S+:\d+:in |\([\w:]+\)$)(?P<message>.+)', until: '^ {4}\S', within: 100, all: true}
    advice: Run the scenario locally.
    command: bundle exec cucumber {file}:{line}
    examples:
      - log: "  Scenario: Adds tax # features/cart.feature:2\n    Then it is 100 # steps.rb:1\n      got 90 (RuntimeError)\n      features/cart.feature:3:in `it is 100'"
        captures: {test: Adds tax, message: got 90 (RuntimeError)}

  - id: cucumber.failed
    title: '{test} failed'
    category: test
    match: '^cucumber (?:-p \S+ )*(?P<file>\S+\.feature):(?P<line>\d+) # Scenario(?: Outline)?: (?P<test>.+)'
    context: [{before: '^Flaky Scenarios:', within: 100, until: '^Failing Scenarios:', presence: forbidden}]
    generic: true  # the summary does not say why it failed
    advice: Run the scenario locally.
    command: bundle exec cucumber {file}:{line}
    examples: ['cucumber features/cart.feature:3 # Scenario: Paying for a cart']

  - id: ruby-tests.summary
    title: ['{failures} tests failed', Tests failed]
    category: test
    rank: roll-up
    match:
      - '^\d+ examples?, (?P<failures>[1-9]\d*) failures?'
      - '^\d+ (?:runs|tests), \d+ assertions, (?:0 failures, )?(?P<failures>[1-9]\d*) (?:failures|errors)'
      - '^\d+ scenarios? \((?P<failures>\d+) failed'
      - '^(?:Failed examples|Failing Scenarios):$'
      - '^ +\S.* \(FAILED - \d+\)$'
    examples:
      - log: '3 runs, 2 assertions, 0 failures, 2 errors, 0 skips'
        captures: {failures: 2}

  - id: rspec.tally
    title: RSpec's count of examples
    rank: note
    match: '^(?P<total>\d+) (?:example, |examples, )(?P<failures>\d+) failures?(?:, (?P<skipped>\d+) pending)?'
    tally: true
    examples: [{log: '4 examples, 0 failures', captures: {total: 4}}]

  - id: minitest.tally
    title: The count of tests of Minitest or test-unit
    rank: note
    match: '^(?P<total>\d+) (?:runs|tests), \d+ assertions, (?P<failures>\d+) failures, (?:\d+ errors, (?P<skipped>\d+) skips)?'
    tally: true
    examples: [{log: '3 runs, 1 assertions, 0 failures, 0 errors, 0 skips', captures: {total: 3}}]

  - id: ruby-tests.fail-fast
    title: The test runner stops at a failure
    rank: note
    match:
      - '(?:rspec |cucumber |rails test)[^&|;]*--fail-fast\b'
      - 'rspec (?:[^&|;]* )?(?:-n|--next-failure)(?: |$)'
      - 'rails test[^&|;]* -f(?: |$)'
      - '^Interrupted\. Exiting\.\.\.$'
    not-run: the tests after the first failure
    keep-going: Leave out `--fail-fast`.
    examples:
      - 'bundle exec rspec --fail-fast'
      - 'bin/rails test -f'

  # With `--fail-fast` or `--fail-fast=N` in `.rspec`, it prints just what it would had that example been the last.
  - id: rspec.ended-on-failure
    title: RSpec's last example failed
    rank: note
    match: '^(?P<perhaps>Failures:$|Pending: \(Failures listed here)'
    context: [{before: ['^[.*F]*F$', ' \(FAILED - \d+\)$'], within: 2, presence: required}]
    not-run: any examples after the last failure
    keep-going: Leave out `--fail-fast`.
    examples: [".F\n\nFailures:", "F.F\n\nFailures:", "  rounds (FAILED - 2)\n\nFailures:"]
    counter-examples: [".F.\n\nFailures:"]
