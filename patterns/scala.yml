patterns:
  - id: scala.error
    title: 'Scala compile error: {message}'
    category: compile
    match:
      - '^\[(?:error|ERROR|Error)\] (?P<file>\S+\.(?:scala|sbt)):(?P<line>\d+):(?:(?P<column>\d+):)? (?P<message>not found: \w+ (?P<name>\w+)|.+)'
      - '^(?P<file>\S+\.(?:scala|sbt)):(?P<line>\d+): error: (?P<message>.+)'
    context:
      - {after: '^(?:\[error\])? +(?P<detail>(?:found|required) *: .+)', all: true, within: 3}
    block: {until: '^(?!\[error\]  )', within: 20}
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: '[error] /shop/src/Cart.scala:4:15: not found: value rate'
        captures: {name: rate, line: 4}
      - 'Cart.scala:4: error: type mismatch;'

  - id: scala.error-report
    title: ['Scala compile error: {message}', Scala compile error]
    category: compile
    match: '^(?:\[error\] )?-- (?:\[E\d+\] )?[\w ]*Error: (?P<file>\S+\.scala):(?P<line>\d+):(?P<column>\d+)'
    context:
      - {after: '^(?:\[error\])? +\| *(?P<message>[^\s^].*)', all: true, within: 8, until: '-- .*Error: '}
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "[error] -- [E006] Not Found Error: /shop/Cart.scala:4:15\n[error] 4 |  val t = rate\n[error]   |          ^^^^\n[error]   |          Not found: rate"
        captures: {message: 'Not found: rate'}

  - id: scalatest.failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:\[info\])?\s*(?:- )?(?P<test>\S.*?) \*\*\* (?:FAILED|ABORTED) \*\*\*'
    context:
      - {after: '^(?:\[info\])?\s+(?P<message>\S.*?)(?: \((?P<file>\w+\.scala):(?P<line>\d+)\))?$', within: 1}
      - {before: '^(?:\[info\] )?(?P<suite>[A-Z]\w+):$', within: 400, shared: true}
      - {after: '^(?:\[info\])?\s+(?!at \S+\(|\.\.\.$)(?P<detail>\S.*?)(?: \(\w+\.scala:\d+\))?$', until: &spec-ends '^(?:\[info\] )?+(?:\s*- |\S)', within: 100, all: true}
    block: {until: *spec-ends}
    identity: ['{suite} > {test}', '{test}']
    signature: "{suite}\n{test}\n{message}\n{detail}"
    advice: &advice Run the test locally.
    command: sbt 'testOnly *{suite}'
    examples:
      - log: "[info] CartSpec:\n[info] - should add tax *** FAILED ***\n[info]   90 did not equal 100 (CartSpec.scala:9)"
        captures: {test: should add tax, message: 90 did not equal 100, suite: CartSpec}

  - id: specs2.failed
    title: *titles
    category: test
    match: '^\[error\] +[x!] (?P<test>\S.*?)(?: \(\d+ m?s\))?$'
    context: [{after: '^\[error\] +(?P<message>\S.*?) \((?P<file>\w+\.(?:scala|java)):(?P<line>\d+)\)$', within: 3, presence: required}]
    advice: *advice
    examples: [{log: "[error]   x add tax\n[error]    90 != 100 (CartSpec.scala:9)", captures: {test: add tax, line: 9}}]

  - id: munit.failed
    title: *titles
    category: test
    match:
      - '^==> X (?P<test>.+?) +[\d.]+s (?P<message>[\w.$]+:?)(?: (?P<file>\S+\.scala):(?P<line>\d+))?(?P<detail>.*)'
      - '^\[error\] Test (?P<test>\S+) failed: (?P<message>.*?)(?:, took [\d.]+ sec)?$'
      - '^\[info\] ! (?P<test>.+?): (?P<message>Falsified|Exception raised) '
    context:
      - {after: '^(?P<diff>[-+].+)', all: true, within: 100, until: '^\s+at |^==> '}
    signature: "{test}\n{message}\n{detail}\n{diff}"
    advice: *advice
    examples:
      - log: '==> X shop.CartSuite.adds tax  0.02s munit.ComparisonFailException: /shop/CartSuite.scala:6'
        captures: {test: shop.CartSuite.adds tax, line: 6}
      - '[error] Test shop.CartTest.total failed: expected:<100> but was:<90>, took 0.01 sec'
      - '[info] ! Cart.total is positive: Falsified after 3 passed tests.'

  - id: scalafmt.unformatted
    title: '{file} is not formatted'
    category: lint
    match:
      - '^\[(?:warn|error)\] (?:scalafmt: )?(?P<file>\S+) isn''t formatted properly!'
    signature: '{file}'
    advice: Run scalafmt, and commit the result.
    command: sbt scalafmtAll scalafmtSbt
    examples: ["[warn] scalafmt: /shop/Cart.scala isn't formatted properly!"]

  - id: sbt.unresolved
    title: 'sbt cannot resolve {artifact}'
    category: dependency
    rank: symptom
    explained-by: [network, rate-limit]
    match: 'ResolveException: (?:unresolved dependency:|Error downloading) (?P<artifact>\S+?):?(?: |$)'
    signature: '{artifact}'
    advice: Check its version, and that it is published for this Scala version.
    examples: ['[error] (update) sbt.librarymanagement.ResolveException: Error downloading shop:tax_3:9']

  - id: sbt.bad-command
    title: 'sbt cannot start: {message}'
    category: config
    match: '^\[error\] (?P<message>Not a valid (?:command|key): .+)'
    advice: Check the command's spelling, and that the plugin that defines it is loaded.
    examples: ['[error] Not a valid command: tset (similar: set)']

  - id: sbt.task-failed
    title: '{task} failed: {message}'
    category: build
    rank: symptom
    explained-by: [compile, lint, test, docs, dependency, config, network, rate-limit, disk, memory]
    match: '^\[error\] \((?P<task>[\w /:*.-]+)\) (?P<message>(?!Compilation failed|sbt\.TestsFailed|scalafmt: |\S*ResolveException).+)'
    context: [{before: '^\[error\] \tat ', within: 2, presence: forbidden}]  # its exception says more
    advice: Run the task locally. Its output is above this line.
    examples: ['[error] (Compile / headerCheck) There are files without headers!']

  - id: mima.incompatible
    title: 'Binary compatibility is broken: {message}'
    category: lint
    match: '^\[error\]  \* (?P<message>.+ (?:in|to) (?:current|other) version.*)'
    advice: Keep the old signature, or add the filter that MiMa suggests.
    examples: ['[error]  * method total()Int in class shop.Cart does not have a correspondent in current version']

  - id: sbt.summary
    title: ['{failures} tests failed', The sbt build failed]
    category: build
    rank: roll-up
    match:
      - '^(?:\[info\] )?\*\*\* (?P<failures>\d+) TESTS? FAILED \*\*\*'
      - '^\[error\] (?:Failed|Error): Total \d+, Failed (?P<failures>\d+)'
      - '^\[error\] (?:Total time: |Failed tests:|Error during tests:|\w+ errors? found|\([\w /:*.-]+\) )'
      - '^error: --test failed$'
      - '^\[info\] Tests: succeeded \d+, failed [1-9]'
      - '^\[error\] \t(?:at \S.*|[\w.$]+)$'
    examples: ['[error] (Test / test) sbt.TestsFailedException: Tests unsuccessful']

  - id: sbt.tally
    title: sbt's count for a project
    rank: note
    tally: true
    match: '^\[(?:info|error)\] (?:Passed|Failed|Error): Total (?P<total>\d+), Failed (?P<failures>\d+)'
    examples: ['[info] Passed: Total 5, Failed 0, Errors 0, Passed 5', '[error] Failed: Total 5, Failed 1, Errors 0, Passed 4']

  - id: scalatest.tally
    title: ScalaTest's count
    rank: note
    tally: true
    match: '^(?:\[info\] )?Tests: succeeded (?P<passed>\d+), failed (?P<failures>\d+), canceled'
    examples: ['[info] Tests: succeeded 4, failed 0, canceled 0, ignored 0, pending 0']

  - id: scalatest.aborted
    title: A suite or the run was aborted
    rank: note
    match: '\*\*\* (?:RUN|\d+ SUITES?) ABORTED \*\*\*'
    not-run: the tests of the aborted suites
    examples: ['[info] *** 1 SUITE ABORTED ***']
