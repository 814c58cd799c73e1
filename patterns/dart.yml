# Dart and Flutter.
patterns:
  - id: dart.error
    title: 'Dart compile error: {message}'
    category: compile
    match: '^\s*(?:ERROR: )?(?P<file>\S+\.dart):(?P<line>\d+):(?P<column>\d+): Error: (?P<message>.+)'
    advice: Fix the first error. If it names generated code, run `dart run build_runner build`.
    examples: ["lib/cart.dart:4:10: Error: Undefined name 'rate'."]

  - id: dart.analyzer
    title: &title '{rule}: {message}'
    category: lint
    match:
      - '^\s*(?:error|warning) • (?P<message>.+) • (?P<file>\S+):(?P<line>\d+):(?P<column>\d+) • (?P<rule>\w+)$'
      - '^\s*(?:error|warning) - (?P<file>\S+\.(?:dart|yaml)):(?P<line>\d+):(?P<column>\d+) - (?P<message>.+) - (?P<rule>\w+)$'
    advice: &advice '`dart fix --apply` corrects many of these.'
    command: dart analyze
    examples:
      - "  error • Undefined name 'rate' • lib/cart.dart:4:10 • undefined_identifier"
      - "warning - lib/cart.dart:1:8 - Unused import: 'dart:io'. - unused_import"

  # `flutter analyze` fails on these by default, and `dart analyze` with `--fatal-infos`.
  - id: dart.analyzer-info
    title: *title
    category: lint
    rank: symptom
    match:
      - '^\s*info • (?P<message>.+) • (?P<file>\S+\.dart):(?P<line>\d+):(?P<column>\d+) • (?P<rule>\w+)$'
      - '^\s*info - (?P<file>\S+\.dart):(?P<line>\d+):(?P<column>\d+) - (?P<message>.+) - (?P<rule>\w+)$'
    advice: *advice
    examples: ["   info • Don't invoke 'print' in production code • lib/cart.dart:9:3 • avoid_print"]

  - id: dart.unformatted
    title: '{file} is not formatted'
    category: lint
    rank: symptom
    explained-by: [compile]
    match: '^Changed (?P<file>\S+\.dart)$'
    signature: '{file}'
    advice: Format it, and commit the result.
    command: dart format {file}
    examples: ['Changed lib/cart.dart']

  - id: dart.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^\d+:\d\d \+\d+(?: ~\d+)? -\d+: (?:(?P<file>\S+\.dart): )?(?P<test>.+) \[E\]$'
      - '^(?:::group::|##\[group\])?❌ (?:(?P<file>\S+\.dart): )?(?P<test>.+) \(failed\)$'
    context:
      - after: '^\s*(?!══╡|Test failed\. See exception|The test description)(?P<message>\S.*)'
        all: true
        within: 60
        until: '^\d+:\d\d \+|^$|\.dart \d+:\d+|^\s*package:|endgroup'
      # A widget test's exception comes before its name.
      - before: '^(?P<message>(?:Expected|  Actual|   Which): .*|The following .* was thrown.*|[\w ]*(?:Error|Exception|Bad state): .*)'
        all: true
        within: 200
        until: '^\d+:\d\d \+|^✅|^══╡|endgroup'
    identity: ['{file}::{test}', '{test}']
    block: {until: '^\d+:\d\d \+|^✅|❌|endgroup', within: 200}
    advice: Run the test locally.
    command: ['dart test {file} --plain-name {test}', 'dart test --plain-name {test}']
    examples:
      - log: "00:01 +2 -1: test/cart_test.dart: adds tax [E]\n  Expected: <100>\n    Actual: <90>"
        captures: {test: adds tax, file: test/cart_test.dart}
      - log: "Expected: one widget\n00:01 +2 -1: shows the total [E]\n  Test failed. See exception logs above."
        captures: {message: 'Expected: one widget'}

  # On GitHub the test's name heads a group, which is no line of output.
  - id: flutter.exception
    title: ['{test} failed: {message}', 'A widget test failed: {message}', A widget test failed]
    category: test
    match: '^══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK '
    context:
      - {after: '^\d+:\d\d \+.*\[E\]$', within: 400, presence: forbidden}
      - {after: '^(?!The following )(?P<message>.+)', until: '^$', within: 12, all: true}
      - {after: '^The test description was: (?P<test>.+)', until: '^══╡|endgroup', within: 400}
    advice: Run the test locally.
    command: flutter test --plain-name {test}
    examples:
      - log: "══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞══\nExpected: one widget\n\nThe test description was: shows the total"
        captures: {test: shows the total, message: 'Expected: one widget'}

  - id: dart.version-solving
    title: Pub cannot find versions that fit together
    category: dependency
    match: '^(?:So, b|B)ecause (?P<message>.+), version solving failed\.$'
    context: [{before: '^(?:Resolving dependencies|The current (?:Dart|Flutter) SDK version)', within: 12, presence: required}]
    unless: 'Python'
    advice: Loosen the constraint in `pubspec.yaml`, or use an SDK that meets it.
    examples:
      - "The current Dart SDK version is 3.1.0.\n\nBecause shop requires SDK version ^3.5.0, version solving failed."

  - id: dart.summary
    title: ['{failures} tests failed', Dart reported problems]
    category: build
    rank: roll-up
    match:
      - '^\d+:\d\d \+\d+(?: ~\d+)? -(?P<failures>\d+): Some tests failed\.$'
      - '^\d+ issues? found\.(?: \(ran in .*\))?$'
      - '^Formatted \d+ files? \([1-9]\d* changed\)'
      - '^Gradle task \w+ failed with exit code'
      - '^(?:Error: )?\d+ tests? passed, (?P<failures>\d+) failed'
      - '^\s*(?:Test failed\. See exception logs above|══╡ EXCEPTION CAUGHT BY )'
    examples: ['00:02 +4 -1: Some tests failed.']

  - id: dart.progress
    title: A Dart test that runs or passed
    rank: noise
    match: ['^\d+:\d\d \+\d+(?: ~\d+)?(?: -\d+)?: (?!.*\[E\]$|Some tests failed|All tests passed)', '^✅ ']
    examples: ['00:03 +1: shows an error']

  - id: dart.tally
    title: Dart's count
    rank: note
    tally: true
    match:
      - '^\d+:\d\d \+(?P<passed>\d+)(?: ~(?P<skipped>\d+))?(?: -(?P<failures>\d+))?: (?:All tests passed!|Some tests failed\.)$'
      - '^(?:🎉 |Error: )?(?P<passed>\d+) tests? passed(?:, (?P<failures>\d+) failed)?(?:, (?P<skipped>\d+) skipped)?\.$'
    examples: ['00:02 +5: All tests passed!', '00:02 +4 -1: Some tests failed.', '🎉 5 tests passed.']

  - id: dart.not-loaded
    title: A test file did not load
    rank: note
    match: '^\s*Failed to load "(?P<path>[^"]+\.dart)"'
    not-run: the tests of {path}
    examples: ['  Failed to load "test/cart_test.dart":']

  - id: dart.fail-fast
    title: Dart's tests were told to stop at a failure
    rank: note
    match: '\b(?:dart|flutter) test\b.* --fail-fast'
    not-run: the tests after the first failure
    keep-going: Leave out `--fail-fast`.
    examples: [flutter test --fail-fast]
