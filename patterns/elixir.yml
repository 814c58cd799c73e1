patterns:
  - id: exunit.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s+\d+(?:\) test |\) doctest |\) property |\) feature )(?P<test>.+ \([A-Z][\w.]*\))$'
    context:
      - {after: '^\s+(?P<file>\S+\.exs?):(?P<line>\d+)$', within: 2, presence: required}
      - {after: '^\s+(?!\S+\.exs?:\d+$)(?P<message>\S.*)', all: true, within: 200, until: '^\s+stacktrace:|^\s+\d+\) |^\S'}
      - {after: '^\s+code: +(?P<statement>.+)', within: 20, until: '^\s+stacktrace:|^\s+\d+\) |^\S'}
    block: {until: '^\s+\d+\) |^\S', within: 300}
    advice: Run the test locally.
    command: mix test {file}:{line}
    examples:
      - log: "  1) test adds tax (CartTest)\n     test/cart_test.exs:4\n     Assertion with == failed"
        captures: {test: adds tax (CartTest), line: 4, message: Assertion with == failed}

  - id: exunit.setup-failed
    title: 'The setup of {module} failed: {message}'
    category: test
    match: '^\s+\d+\) (?P<module>[\w.]+): failure on setup_all callback'
    context: [{after: '^\s+(?P<message>\S.*)', all: true, within: 40, until: '^\s+stacktrace:|^\s+\d+\) |^\S'}]
    block: {until: '^\s+\d+\) |^\S', within: 300}
    signature: "{module}\n{message}"
    not-run: the tests of {module}
    advice: Run the module's tests locally.
    examples:
      - log: "  0) TillTest: failure on setup_all callback, all tests have been invalidated\n     ** (RuntimeError) till is closed"
        captures: {module: TillTest, message: '** (RuntimeError) till is closed'}

  - id: elixir.compile-error
    title: &title 'Elixir compile error: {message}'
    category: compile
    match: '^\*\* \((?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error\) (?:(?P<message>.+) on )?(?P<file>\S+?):(?P<line>\d+)(?::(?P<column>\d+))?:(?: (?P<message>.+))?$'
    context: [{after: '^\s+error: (?P<detail>.+)', within: 1}]
    advice: &advice Fix the first error; later ones often follow from it.
    examples: ['** (CompileError) lib/cart.ex:3: undefined function rate/0']

  - id: elixir.diagnostic
    title: *title
    category: compile
    match: '^\s+└─ (?P<file>\S+\.(?:exs?|heex)):(?P<line>\d+)(?::(?P<column>\d+))?'
    context:
      - {before: '^\s*error: (?P<message>.+)', within: 12, until: '^\s*warning: |└─|^\*\* ', presence: required}
    signature: '{message}'
    advice: *advice
    examples: ["    error: undefined variable \"rate\"\n    │\n    └─ lib/cart.ex:3:5: Cart.total/0"]

  - id: elixir.warnings-as-errors
    title: ['A warning counts as an error: {message}', A warning counts as an error]
    category: compile
    match: '^Compilation failed due to warnings while using the --warnings-as-errors option'
    context: [{before: '^\s*warning: (?P<message>.+)', all: true, within: 100, until: '^Compiling \d+ file'}]
    advice: Fix the warnings above.
    command: mix compile --force --warnings-as-errors
    examples: ["warning: unused alias Tax\n\nCompilation failed due to warnings while using the --warnings-as-errors option"]

  - id: mix.unformatted
    title: ['{file} is not formatted', Some Elixir files are not formatted]
    category: lint
    match: '^\*\* \(Mix\) mix format failed due to --check-formatted'
    context:
      - {after: '^(?:\s+\* )?(?P<file>\S+\.(?:exs?|heex))$', within: 5}
      - {after: '^(?:\s+\* )?(?P<files>\S+\.(?:exs?|heex))$', all: true, within: 400}
    signature: '{files}'
    advice: Format the code, and commit the result.
    command: mix format
    examples: ["** (Mix) mix format failed due to --check-formatted.\nThe following files are not formatted:\n\n  * lib/cart.ex"]

  - id: elixir.exception
    title: '{exception}: {message}'
    category: exception
    rank: symptom
    match: '^\*\* \((?P<exception>[A-Z][\w.]*)\) (?P<message>.+)'
    unless: 'cannot compile module|exited with'
    advice: Run the same Mix task locally.
    examples: ['** (Mix) The task "tset" could not be found']

  - id: credo.issue
    title: 'Credo: {message}'
    category: lint
    match: '^┃ \[[RWFCD]\] \S (?P<message>.+)'
    context: [{after: '^┃ +(?P<file>\S+\.exs?):(?P<line>\d+)', within: 4}]
    advice: Change the code to meet the check.
    command: mix credo explain {file}:{line}
    examples: ["┃ [R] → Modules should have a @moduledoc tag.\n┃       lib/cart.ex:1:11 #(Cart)"]

  - id: dialyzer.warning
    title: ['Dialyzer {rule}: {message}', 'Dialyzer {rule}']
    category: type
    match: '^(?P<file>\S+\.ex):(?P<line>\d+)(?::(?P<column>\d+))?:(?P<rule>[a-z_]+)$'
    context: [{after: '^(?P<message>\S.*)', within: 1}]
    advice: Correct the code or its `@spec`.
    command: mix dialyzer
    examples: ["lib/cart.ex:9:no_return\nFunction total/1 has no local return."]

  - id: elixir.summary
    title: ['{failures} tests failed', The Mix task failed]
    category: build
    rank: roll-up
    match:
      - '^(?:\d+ (?:doctests?|propert\w+|features?), )*\d+ tests?, (?P<failures>[1-9]\d*) failures?(?:, \d+ \w+)*$'
      - '^== Compilation error (?:in|on) file '
      - '^\*\* \(CompileError\) \S+ cannot compile module'
      - '^done \(warnings were emitted\)'
    examples: ['1 doctest, 4 tests, 2 failures']

  - id: exunit.tally
    title: ExUnit's count of tests
    rank: note
    match: '^(?:\d+ (?:doctests?|propert\w+|features?), )*(?P<total>\d+) tests?, (?P<failures>\d+) failures?(?:, \d+ \w+)*(?: \(\d+ excluded\))?$'
    tally: true
    examples: [{log: '1 doctest, 4 tests, 0 failures', captures: {total: 4}}]

  - id: exunit.stopped
    title: ExUnit stopped at a failure
    rank: note
    match: '^--max-failures reached, aborting test suite'
    not-run: the tests after the failure
    keep-going: Leave out `--max-failures`.
    examples: ['--max-failures reached, aborting test suite']
