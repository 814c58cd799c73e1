# Swift, Xcode, and the tools around them.
patterns:
  - id: swift.error
    title: 'Compile error: {message}'
    category: compile
    match:
      - '^\s*(?P<file>[^\s❌].*?\.swift):(?P<line>\d+):(?P<column>\d+): error: (?P<message>(?:no such module|cannot find(?: type)?) ''(?P<name>[^'']+)''.*|.+)'
      - '^(?:\[[\d:]+\]: ▸ )?(?:❌  |❌ |\[x\] )(?P<file>/.+?\.\w+):(?P<line>\d+):(?P<column>\d+):\s(?P<message>.+)'
    unless: ' Violation: '
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "/shop/Sources/Cart.swift:4:16: error: cannot find 'rate' in scope"
        captures: {name: rate, line: 4}
      - "❌  /shop/Sources/Cart.swift:4:16: missing return in closure"

  - id: xctest.assertion
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^(?P<file>.+?):(?P<line>\d+): error: -\[(?P<suite>\S+) (?P<test>.+?)\] : (?P<message>.+)'
      - '^(?P<file>.+?\.swift):(?P<line>\d+): error: (?P<suite>\w+)\.(?P<test>\w+) : (?P<message>.+)'
    identity: &identity ['{suite}.{test}', '{test}']
    signature: &signature "{suite}\n{test}\n{message}"
    advice: &advice Run the test locally.
    examples:
      - log: '/shop/CartTests.swift:9: error: -[ShopTests.CartTests testTotal] : XCTAssertEqual failed: ("90") is not equal to ("100")'
        captures: {test: testTotal, line: 9}
      - '/shop/CartTests.swift:9: error: CartTests.testTotal : XCTAssertTrue failed -'

  # `said`, not `message`, so that the closing report, which has the file and the source, is the one shown.
  - id: xcpretty.progress
    title: '{test} failed: {said}'
    category: test
    match: '^(?:\[[\d:]+\]: ▸)?\s*(?:✗ |✖ )(?P<test>test\w+), (?P<said>.+)'
    signature: "{test}\n{said}"
    advice: *advice
    examples: ['    ✗ testTotal, XCTAssertTrue failed']

  - id: xcpretty.failed
    title: *titles
    category: test
    match: '^  (?P<test>test\w+), (?P<message>.+)'
    context:
      - {after: '^  (?P<file>/.+\.(?:swift|mm?)):(?P<line>\d+)$', within: 4, presence: required}
      - {before: '^(?P<suite>[A-Z][\w.]*)$', within: 100, shared: true}
    identity: *identity
    signature: *signature
    advice: *advice
    examples: ["  testTotal, XCTAssertTrue failed\n  /shop/CartTests.swift:9"]

  - id: xctest.failed
    title: *titles
    category: test
    match: "^Test [Cc]ase '(?:-\\[)?(?P<suite>[\\w.]+)[ .](?P<test>\\w+)(?:\\]|\\(\\))?' failed "
    identity: *identity
    signature: *signature
    advice: *advice
    examples:
      - log: "Test Case '-[ShopTests.CartTests testTotal]' failed (0.004 seconds)."
        captures: {test: testTotal}

  - id: swift.test-issue
    title: *titles
    category: test
    match: '^\s*\S+ +Test (?P<test>".+?"|\w+\(\S*\)) recorded an issue(?: with .+?)? at (?P<file>\S+\.swift):(?P<line>\d+):(?P<column>\d+): (?P<message>.+)'
    advice: *advice
    examples:
      - log: '✘ Test total() recorded an issue at CartTests.swift:9:5: Expectation failed: (total → 90) == 100'
        captures: {test: total(), line: 9}

  - id: swift.test-failed
    title: *titles
    category: test
    match: '^\s*\S+ +Test (?P<test>".+?"|\w+\(\S*\))(?: with \d+ test cases?)? failed after [\d.]+ seconds'
    advice: *advice
    examples: ['✘ Test total() failed after 0.002 seconds with 1 issue.']

  - id: swift.fatal-error
    title: 'Swift trapped: {message}'
    category: crash
    match: '^(?P<file>\S+\.swift):(?P<line>\d+): (?P<message>(?:Fatal error|Precondition failed|Assertion failed).*)'
    advice: Run the last test that started under the debugger.
    examples: ['Shop/Cart.swift:12: Fatal error: Unexpectedly found nil while unwrapping an Optional value']

  - id: swiftlint.violation
    title: &lint-title '{rule}: {message}'
    category: lint
    match:
      - '^(?:❌\S? +)?(?P<file>.+?\.swift):(?P<line>\d+)(?::(?P<column>\d+))?: error: [\w -]+ Violation: (?P<message>.+) \((?P<rule>\w+)\)$'
      - '^(?P<file>.+?\.swift):(?P<line>\d+):(?P<column>\d+): error: \((?P<rule>[a-z]\w+)\) (?P<message>.+)'
    advice: &lint-advice Change the line to meet the rule. `swiftlint --fix` and `swiftformat .` correct many.
    examples:
      - '/shop/Cart.swift:8:20: error: Force Cast Violation: Force casts should be avoided (force_cast)'
      - '/shop/Cart.swift:8:1: error: (indent) Indent code in accordance with the scope level.'

  - id: swiftlint.warning
    title: *lint-title
    category: lint
    rank: hint
    match: '^(?P<file>.+?\.swift):(?P<line>\d+)(?::(?P<column>\d+))?: warning: [\w -]+ Violation: (?P<message>.+) \((?P<rule>\w+)\)$'
    advice: *lint-advice
    examples: ['/shop/Cart.swift:8:1: warning: Line Length Violation: Line should be 120 characters or less (line_length)']

  - id: xcode.signing
    title: 'Code signing failed: {message}'
    category: config
    match: '(?:error:|Error:|❌\S?) +(?P<message>(?:No (?:signing certificate|profiles? for|Accounts?\b)|Signing for .+ requires a development team|Provisioning profile |.+ requires a provisioning profile).*)'
    signature: '{message}'
    advice: Import the certificate and profile, or pass `CODE_SIGNING_ALLOWED=NO` if the build is not shipped.
    examples: ['/shop/Shop.xcodeproj: error: Signing for "Shop" requires a development team.']

  - id: xcode.cannot-start
    title: 'Xcode cannot start: {message}'
    category: config
    match:
      - '^(?:xcodebuild|xcode-select|xcrun): error: (?P<message>(?!Failed to build|Could not resolve package).+)'
      - "^error: .*(?P<message>is using Swift tools version \\S+ but the installed version is \\S+)"
    advice: Check the scheme and the destination, and that the runner's image still has this Xcode and simulator.
    examples: ['xcodebuild: error: Unable to find a device matching the provided destination specifier:']

  - id: xcode.build-error
    title: 'Xcode: {message}'
    category: build
    match: '^(?:\S.*?: )?error: (?P<message>.+) \(in target ''[^'']+'' from project ''[^'']+''\)$'
    unless: 'Signing for |No profiles? for|[Pp]rovisioning profile|No signing certificate|sandbox is not in sync'
    advice: Open the target in Xcode, and check its files and build settings.
    examples: ["error: Build input file cannot be found: '/shop/Tax.swift'. (in target 'Shop' from project 'Shop')"]

  - id: swift.unresolved
    title: ['Swift packages cannot be resolved: {message}', Swift packages cannot be resolved]
    category: dependency
    rank: symptom
    explained-by: [network, rate-limit]
    match:
      - '^xcodebuild: error: Could not resolve package dependencies:'
      - '^error: (?P<message>Dependencies could not be resolved because .+)'
    context: [{after: '^  (?P<message>\S.*)', within: 1}]
    advice: Check the versions in `Package.swift` and `Package.resolved`.
    command: swift package resolve
    examples: ["error: Dependencies could not be resolved because no versions of 'tax' match the requirement 9.0.0..<10.0.0"]

  - id: cocoapods.error
    title: 'CocoaPods: {message}'
    category: dependency
    match:
      - '^\[!\] (?P<message>CocoaPods could not find compatible versions for pod "(?P<name>[^"]+)"|Unable to find a specification for .+|Invalid `Podfile` file.+|No `Podfile'' found|There were changes to the (?:podfile|lockfile).+|.+ did not pass validation.*)'
      - 'error: (?P<message>The sandbox is not in sync with the Podfile\.lock)'
    advice: Run `pod install --repo-update`, and commit `Podfile.lock`.
    examples: ['[!] CocoaPods could not find compatible versions for pod "Tax":']

  - id: fastlane.error
    title: 'fastlane: {message}'
    category: build
    rank: hint
    match: '^\[!\] (?P<message>.+)'
    context: [{before: 'fastlane finished with errors', within: 6, presence: required}]
    examples: ["[10:02:11]: fastlane finished with errors\n\n[!] Could not find lane 'ship'"]

  - id: xcode.summary
    title: The Xcode or Swift build failed
    category: build
    rank: roll-up
    match:
      - '^\*\* (?:BUILD|TEST|ARCHIVE|EXPORT|TEST (?:BUILD|EXECUTE)) FAILED \*\*'
      - '^(?:The following build commands failed|Testing failed|Failing tests):$'
      - '^\(\d+ failures?\)$'
      - "^Test Suite '.*' failed at "
      - '^\s*Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures? '
      - ' (?:Test run with \d+ tests?.*|Suite .+) failed after [\d.]+ seconds'
      - '^(?:error: )?(?:fatalError$|Command \w+ failed with a nonzero exit code|emit-module command failed)'
      - '^xcodebuild: error: Failed to build '
      - 'fastlane finished with errors$'
      - '^Done linting! Found [1-9]'
      - '^\tTesting cancelled because the build failed'
    examples: ['** TEST FAILED **']

  - id: xcode.progress
    title: What Swift's tools print about files and tests that are fine
    rank: noise
    match:
      - '^(?:Parsing|Linting) \S+\.swift''? \(\d+/\d+\)$'
      - '^Test [Cc]ase ''.*'' (?:started|passed)'
      - '^\s+\| +[`|]- (?:error|warning|note): '
    examples: ["Linting 'PriceError.swift' (2/21)"]

  - id: xctest.tally
    title: XCTest's count for a run
    rank: note
    tally: true
    match: '^\s*Executed (?P<total>\d+) tests?, with '
    context: [{before: "^Test Suite '(?:All|Selected) tests' (?:passed|failed) ", within: 1, presence: required}]
    examples: ["Test Suite 'All tests' passed at 2026-01-05 10:02:11.000.\n\t Executed 4 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds"]

  - id: swift.tally
    title: Swift Testing's count
    rank: note
    tally: true
    match: ' Test run with (?P<total>\d+) tests?.* (?:passed|failed) after '
    examples: ['✔ Test run with 4 tests passed after 0.002 seconds.']

  # A linter that runs as a build phase stops the build too.
  - id: xcode.not-built
    title: Xcode's build failed
    rank: note
    match: ['^\tTesting cancelled because the build failed', '^\*\* (?:TEST )?BUILD FAILED \*\*']
    not-run: the rest of the build, and its tests
    examples: ['** BUILD FAILED **', "\tTesting cancelled because the build failed."]
