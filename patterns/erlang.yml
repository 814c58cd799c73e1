patterns:
  - id: erlang.error
    title: 'Erlang compile error: {message}'
    category: compile
    match: '^(?P<file>\S+(?:\.erl|\.hrl)):(?P<line>\d+):(?:(?P<column>\d+):)? (?!Warning: )(?P<message>.+)'
    advice: Fix the first error; later ones often follow from it.
    examples: ["src/cart.erl:4:12: variable 'Rate' is unbound"]
    counter-examples: ["src/cart.erl:4:12: Warning: variable 'Rate' is unused"]

  - id: eunit.failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*(?P<test>\w+:.*?)\.\.\.\*(?:failed|timed out)\*$'
    context:
      - {after: '^\*\*(?P<message>.+)', within: 20, until: &next '\.\.\.(?:\*|ok$)|^=====' }
      - {after: '^\s+\{expression,"(?P<statement>.+)"\},$', within: 20, until: *next}
      - {after: '^\s+(?P<detail>\{(?:expected|value|pattern),.+)', all: true, within: 20, until: *next}
      - {after: '^in function .* \((?P<file>\S+\.erl), line (?P<line>\d+)\)$', within: 1}
    block: {until: *next}
    advice: &advice Run the test locally.
    examples: ["cart_tests: total_test...*failed*\n**error:badarith"]

  - id: rebar.eunit-failed
    title: *titles
    category: test
    match: '^ +Failure/Error: (?P<statement>.+)'
    context:
      - {before: '^  \d+\) (?P<test>(?P<module>\w+):\S+/\d+(?:[:#].*)?)$', within: 1, presence: required}
      - {after: '^ +(?!%% |Output:$)(?P<message>\S.*)', all: true, within: 100, until: &report-ends '^  \d+\) |^\S'}
    block: {until: *report-ends}
    advice: *advice
    command: rebar3 eunit --module={module}
    examples:
      - log: "  1) cart_tests:total_test/0\n     Failure/Error: ?assertEqual(100, total())\n       expected: 100"
        captures: {test: 'cart_tests:total_test/0', message: 'expected: 100'}

  - id: common-test.failed
    title: *titles
    category: test
    match:
      - '^(?P<test>\w+:\w+) failed on line (?P<line>\d+)$'
      - '^%%% (?P<suite>\w+_SUITE) ==> (?P<test>\S+): FAILED$'
    context:
      - {after: '^(?:Reason:|%%% \w+ ==>) (?:\{(?P<message>\{.+\}),$|(?P<message>.+))', within: 1}
      - {after: '_SUITE,.*\{file,"(?P<file>[^"]+_SUITE\.erl)"\},\{line,(?P<line>\d+)\}', within: 20, until: '^%%% \w+ ==> \S+: '}
    identity: ['{suite}:{test}', '{test}']
    advice: *advice
    examples:
      - log: "cart_SUITE:total failed on line 12\nReason: {badmatch,90}"
        captures: {message: '{badmatch,90}'}

  - id: rebar.summary
    title: ['{failures} tests failed', The Erlang build failed]
    category: build
    rank: roll-up
    match:
      - '^===> (?:Compiling \S+ failed|Error running tests|Failures occurred running tests)'
      - '^\s+Failed: (?P<failures>[1-9]\d*)\.  Skipped: '
    examples: ['===> Compiling src/cart.erl failed']

  - id: eunit.tally
    title: EUnit's count
    rank: note
    tally: true
    match:
      - '^  (?:All )?(?P<passed>\d+) tests passed\.$'
      - '^  Failed: (?P<failures>\d+)\.  Skipped: (?P<skipped>\d+)\.  Passed: (?P<passed>\d+)\.$'
    examples: ['  All 4 tests passed.', '  Failed: 1.  Skipped: 0.  Passed: 3.']

  - id: eunit.cancelled
    title: A time-out or a crash cancelled tests
    rank: note
    match: '^One or more tests were cancelled\.'
    not-run: the tests that EUnit cancelled
    examples: [One or more tests were cancelled.]
