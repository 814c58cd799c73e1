patterns:
  - id: php.parse-error
    title: 'PHP parse error: {message}'
    category: compile
    match: '^(?:PHP )?Parse error: +(?P<message>.+) in (?P<file>\S+) on line (?P<line>\d+)$'
    signature: '{message}'
    advice: Check the syntax against the oldest PHP that the project supports.
    command: php -l {file}
    examples: ['PHP Parse error:  syntax error, unexpected token "}" in /shop/Cart.php on line 5']

  - id: php.fatal-error
    title: 'PHP fatal error: {message}'
    category: exception
    match: '^[.FESIRWDN]*(?:PHP )?Fatal error: +(?P<message>.+) in (?P<file>\S+?)(?: on line |:)(?P<line>\d+)$'
    unless: 'Allowed memory size'
    signature: '{message}'
    advice: Run it locally with the same PHP version and extensions.
    examples:
      - log: 'PHP Fatal error:  Uncaught Error: Class "Tax" not found in /shop/Cart.php:4'
        captures: {file: /shop/Cart.php, line: 4}

  - id: php.memory-limit
    title: PHP reached its memory limit
    category: memory
    match: 'Fatal error: +Allowed memory size of \d+ bytes exhausted'
    signature: memory limit
    generic: true
    advice: Look for endless recursion or a leak, or raise `memory_limit`.
    examples: ['PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 4096 bytes)']

  - id: phpunit.failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\d+\) (?P<test>[\w\\]+(?:[Tt]est\w*::(?P<method>\w+)|::(?=(?P<method>\w+))test\w*)(?: with data set (?:#\d+|"[^"]*"))?)'
    context:
      # Skipped, risky and incomplete tests are listed in the same way, under another heading.
      - before: '^(?:There (?:was|were) \d+ (?:skipped|risky|incomplete|PHPUnit|warning)|\d+ tests? triggered )'
        within: 400
        until: '^There (?:was|were) \d+ (?:failure|error)'
        presence: forbidden
      - {after: '^(?P<message>\S.*)', within: 2, until: '^\d+\) '}
      - {after: '^\s*(?P<detail>\S.*)', all: true, within: 200, until: '^\S+:\d+$|^\d+\) |^(?:FAILURES|ERRORS)!|^--$'}
      - {after: '^(?P<file>\S+[Tt]est\.php):(?P<line>\d+)$', within: 60, until: &next '^\d+\) |^(?:FAILURES|ERRORS)!|^--$'}
    block: {until: *next, within: 400}
    advice: &advice Run the test locally.
    command: vendor/bin/phpunit --filter {method}
    examples:
      - log: "1) Shop\\CartTest::testTotal\nFailed asserting that 90 is identical to 100.\n\n/shop/tests/CartTest.php:9"
        captures: {test: 'Shop\CartTest::testTotal', method: testTotal, line: 9}
    counter-examples: ["There was 1 skipped test:\n\n1) CartTest::testTotal"]

  - id: phpunit.testdox
    title: *titles
    category: test
    match: '^ ✘ (?P<test>\S.*?)(?: +\[?[\d.]+ m?s\]?)?$'
    context:
      - {after: '^   [┐│]$', within: 1, presence: required}
      - {after: '^   [├│] (?P<message>\S.*)', within: 2}
      - {after: '^   [├│┊] +(?!\S+\.php:\d+$)(?P<detail>\S.*)', all: true, within: 200, until: &testdox-next '^(?!   [┐├│┊╵┴])'}
      - {after: '^   [│╵] (?P<file>\S+[Tt]est\.php):(?P<line>\d+)$', within: 200, until: *testdox-next}
      - {before: '^(?P<suite>[^\s(][^(]*)', within: 400, shared: true}
    identity: ['{suite} › {test}', '{test}']
    block: {until: *testdox-next, within: 400}
    advice: *advice
    command: vendor/bin/phpunit {file}
    examples:
      - log: "Cart (Shop\\Cart)\n ✘ Total\n   │\n   │ Failed asserting that 90 is identical to 100.\n   │\n   │ /shop/tests/CartTest.php:9"
        captures: {suite: Cart, test: Total, line: 9, message: Failed asserting that 90 is identical to 100.}

  - id: pest.failed
    title: *titles
    category: test
    match: '^\s+FAILED  (?P<test>\S+ > .+?)(?:   +(?P<exception>\w+))?$'
    context:
      - {after: '^  (?P<message>\S.*)', all: true, within: 6, until: '^$'}
      - {after: '^  at (?P<file>\S+\.php):(?P<line>\d+)$', within: 40, until: ' FAILED  '}
      - {after: '^\s+➜ +\d+▕ (?P<statement>.+)', within: 60, until: ' FAILED  '}
    block: {until: '^\s+(?:FAILED  |Tests: )'}
    advice: *advice
    examples: ["   FAILED  Tests\\CartTest > it adds tax\n  Failed asserting that 90 is identical to 100."]

  - id: phpt.failed
    title: '{test} failed: {description}'
    category: test
    match: '(?:^|\])(?:FAIL|LEAK|BORK) (?P<description>.*) \[(?P<test>(?P<file>\S+\.phpt))\]$'
    context:
      - {before: '^(?:\d+[-+] )(?P<detail>.*)', all: true, within: 30, until: '^=+DIFF=+$|\.phpt\]$'}
    advice: Run the test locally, and read the `.diff` file that it leaves.
    command: make test TESTS={file}
    examples: ['FAIL Cart adds tax [tests/cart.phpt]']

  - id: composer.unresolved
    title: ['Composer cannot install: {message}', Composer cannot resolve the requirements]
    category: dependency
    match: '^\s*Your (?:requirements could not be resolved to an installable set|lock file does not contain a compatible set) of packages'
    context: [{after: '^\s+- (?P<message>.+)', all: true, within: 8}]
    advice: Check the constraints in `composer.json` against this job's PHP version and extensions.
    examples:
      - "Your requirements could not be resolved to an installable set of packages.\n\n  Problem 1\n    - shop/tax 9.0 requires php >=8.3"

  - id: composer.stale-lockfile
    title: composer.lock is out of date
    category: dependency
    rank: symptom
    match: '^\s*- (?:The lock file is not up to date with the latest changes|Required (?:\(in require-dev\) )?package "[^"]+" is (?:not present )?in the lock file)'
    advice: Run `composer update` for the packages that you changed, and commit `composer.lock`.
    examples: ['- Required package "shop/tax" is not present in the lock file.']

  - id: symfony.console-error
    title: 'A command failed: {message}'
    category: exception
    rank: symptom
    match: '^In \w+\.php line \d+:$|^  \[[A-Z][\w\\]*Exception\]$'
    context: [{after: '^  (?P<message>\S.*)', within: 5, until: '^\S', all: true, presence: required}]
    signature: '{message}'
    advice: Run the same command locally, with `-v` for the stack trace.
    examples: [{log: "In Cart.php line 12:\n\n  Class \"Tax\" not found", captures: {message: 'Class "Tax" not found'}}]

  - id: phpstan.error
    title: 'PHPStan: {message}'
    category: type
    match: '^\s+Line   +(?P<file>\S+\.php)(?: \(in context of .*)?$'
    context:
      - {after: '^  :?(?P<line>\d+) ', within: 2, presence: required}
      - {after: '^  (?::?\d+)? +(?P<message>[^\s✏].*)', all: true, within: 100, until: '^$'}
    advice: Fix the types or the code; the message's identifier is explained in PHPStan's documentation.
    command: vendor/bin/phpstan analyse {file}
    examples:
      - log: "  Line   src/Cart.php\n ------ ------\n  9      Undefined variable: $rate"
        captures: {line: 9, message: 'Undefined variable: $rate'}

  - id: psalm.error
    title: 'Psalm {rule}: {message}'
    category: type
    match:
      - '^ERROR: (?P<rule>\w+) - (?P<file>\S+\.php):(?P<line>\d+):(?P<column>\d+) - (?P<message>.+?)(?: \(see \S+\))?$'
      - '^(?:Error: )?(?P<file>\S+\.php):(?P<line>\d+):(?P<column>\d+): (?P<rule>[A-Z][a-z]+[A-Z]\w+): (?P<message>.+?)(?: \(see \S+\))?$'
    advice: Fix the types or the code, or suppress a false alarm with `@psalm-suppress`.
    examples: ['ERROR: UndefinedVariable - src/Cart.php:9:16 - Cannot find referenced variable $rate']

  - id: phpcs.violation
    title: ['PHP_CodeSniffer: {message}', PHP_CodeSniffer found problems]
    category: lint
    match: '^FOUND [1-9]\d* ERRORS? (?:AND \d+ WARNINGS? )?AFFECTING \d+ LINE'
    context:
      - {before: '^FILE: (?P<file>.+)', within: 2}
      - {after: '^\s*(?P<line>\d+) \| ERROR ', within: 40}
      - {after: '^\s*\d+ \| ERROR +\| (?:\[.\] )?(?P<message>.+)', all: true, within: 100, until: '^$'}
    advice: '`phpcbf` fixes those marked `[x]`.'
    command: vendor/bin/phpcbf
    examples: ["FILE: src/Cart.php\n-----\nFOUND 1 ERROR AFFECTING 1 LINE\n-----\n 4 | ERROR | [x] Expected 1 space"]

  - id: php-cs-fixer.unformatted
    title: '{file} is not formatted'
    category: lint
    match: '^ {1,3}\d+\) (?P<file>\S+\.php)(?: \([\w, /]+\))?$'
    signature: '{file}'
    advice: Run the fixer, and commit the result.
    command: vendor/bin/php-cs-fixer fix
    examples: ['   1) src/Cart.php (single_quote, no_unused_imports)']

  - id: php.summary
    title: ['{failures} tests failed', A PHP check failed]
    category: build
    rank: roll-up
    match:
      - '^Tests: \d+, Assertions: \d+, (?:Errors|Failures): (?P<failures>\d+)'
      - '^\s+Tests: {2,}(?P<failures>\d+) failed, .*\(\d+ assertions\)$'
      - '^(?:FAILURES!|ERRORS!|There (?:was|were) \d+ (?:failure|error)s?:|FAILED TEST SUMMARY)$'
      - '^\s*\[ERROR\] Found \d+ errors?$'
      - '^Script .+ handling the \S+ event returned with error code \d+'
      - '^Found \d+ of \d+ files that can be fixed'
    examples:
      - log: 'Tests: 5, Assertions: 7, Failures: 2.'
        captures: {failures: 2}

  # PHPUnit can be set to fail on these, and does not say whether it is. So an excuse needs the other run to list them too.
  - id: phpunit.other-issue
    title: PHPUnit lists a warning, a deprecation, or a risky or incomplete test
    category: build
    rank: roll-up
    match: ['^\d+\) [\w\\]+(?:[Tt]est\w*::|::test)', '^\d+\) \S+\.php:\d+$']
    context:
      - before: '^(?:There (?:was|were) \d+ (?:risky|incomplete|PHPUnit|warning)|\d+ tests? triggered )'
        within: 400
        until: '^There (?:was|were) \d+ (?:failure|error|skipped)'
        presence: required
        shared: true
    examples:
      - "There was 1 warning:\n\n1) CartTest::testTotal"
      - "1 test triggered 1 deprecation:\n\n1) /shop/src/Cart.php:12"
    counter-examples: ["There was 1 skipped test:\n\n1) CartTest::testTotal"]

  - id: phpunit.tally
    title: PHPUnit's count of tests
    rank: note
    match:
      - '^Tests: (?P<total>\d+), Assertions: \d+(?:.*, Skipped: (?P<left_out>\d+))?'
      - '^OK \((?P<total>\d+) tests?, \d+ assertions?\)$'
    tally: true
    examples:
      - {log: 'OK (4 tests, 7 assertions)', captures: {total: 4}}
      - {log: 'Tests: 4, Assertions: 3, Skipped: 1.', captures: {total: 4, left_out: 1}}

  - id: phpunit.stop-on-failure
    title: PHPUnit stops at a failure
    rank: note
    match: '--stop-on-(?:failure|defect|error)\b'
    not-run: the tests after the first failure
    keep-going: Leave out the `--stop-on` flags.
    examples: ['vendor/bin/phpunit --stop-on-failure']

  - id: phpunit.skipped-beside-failure
    title: PHPUnit skipped a test, as it does one that depends on a failed one
    rank: note
    match: '^Tests: \d+, Assertions: \d+, (?:Errors|Failures): .*, (?P<perhaps>Skipped): '
    not-run: any tests that depend on a failed one
    examples: ['Tests: 4, Assertions: 3, Failures: 1, Skipped: 1.']
    counter-examples: ['Tests: 4, Assertions: 3, Skipped: 1.']

  - id: phpunit.ended-on-failure
    title: PHPUnit's progress ends on a failure, short of its count
    rank: note
    match: '^Time: .*, (?P<perhaps>Memory): '
    context: [{before: '^[.FEWRISDN]*[FE]$', within: 2, presence: required}]
    not-run: any tests after the first failure
    keep-going: Leave out `stopOnFailure` and its like.
    examples: [".F\n\nTime: 00:00.005, Memory: 4.00 MB"]
    counter-examples: [".F    2 / 2 (100%)\n\nTime: 00:00.005, Memory: 4.00 MB"]
