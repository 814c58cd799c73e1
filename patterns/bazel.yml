# Bazel and Buck.
patterns:
  - id: bazel.error
    title: 'Bazel: {message}'
    category: build
    rank: symptom
    explained-by: [compile, type, network, rate-limit, disk, memory]
    match:
      - '^ERROR: (?P<file>\S*(?:BUILD(?:\.bazel)?|WORKSPACE(?:\.bazel)?|MODULE\.bazel|\.bzl)):(?P<line>\d+):(?P<column>\d+): (?P<message>.+?)(?:: \(Exit \d+\).*)?$'
      - '^ERROR: (?P<message>(?:no such (?:package|target)|[Ee]rror loading package|Skipping ''|Error computing the main repository|An error occurred during the fetch of).*)'
    signature: '{message}'
    advice: Build the target locally, with `--verbose_failures`.
    examples:
      - "ERROR: /src/cart/BUILD:3:11: no such target '//tax:rates'"
      - "ERROR: no such package 'tax': BUILD file not found"

  - id: bazel.test-output
    title: '{test} failed'
    category: test
    match: '^(?:FAIL: |TIMEOUT: )(?P<test>@{0,2}[\w.~+-]*//\S*:\S+) .*\(see '
    context:
      - {after: &output '^=+ Test output for ', within: 3, presence: required}
      # Where the target's own runner names its failed tests, those are the findings.
      - after: &named-failure '^\[  FAILED  \] \S+\.|^--- FAIL: |^FAILED \S+\.py::|^(?:FAIL|ERROR): \w+ \([\w.]+\)|^\d+\) \w+\([\w.]*Test\w*\)$|^test \S+ \.\.\. FAILED$'
        until: &output-ends '^={80}$'
        within: 400
        presence: forbidden
      - {after: '^(?!INFO: From |=+ Test output)(?P<detail>.+)', until: *output-ends, within: 400, all: true}
    advice: Run the target locally.
    command: &test bazel test --test_output=errors {test}
    examples:
      - log: "FAIL: //tax:smoke (see /logs/test.log)\n==================== Test output for //tax:smoke:\nthe rates differ"
        captures: {test: '//tax:smoke', detail: the rates differ}
    counter-examples:
      - "FAIL: //tax:test (see /logs/test.log)\n==================== Test output for //tax:test:\n--- FAIL: TestTax (0.00s)"

  - id: bazel.test-failed
    title: '{test} failed'
    category: test
    match: '^(?P<test>@{0,2}[\w.~+-]*//\S*:\S+) +(?:\(cached\) )?(?:FAILED in|TIMEOUT in) '
    context: [{before: *output, within: 400, presence: forbidden}]
    generic: true  # it does not say how the target failed
    advice: Run the target locally.
    command: *test
    examples: [{log: '//cart:cart_test    FAILED in 0.4s', captures: {test: '//cart:cart_test'}}]
    counter-examples: ["==================== Test output for //cart:cart_test:\n//cart:cart_test    FAILED in 0.4s"]

  - id: bazel.test-timeout
    title: '{test} ran out of time'
    category: timeout
    match: '^TIMEOUT: (?P<test>@{0,2}[\w.~+-]*//\S*:\S+) \(Summary\)$'
    advice: Run the target locally, and see what it waits for. If it is only slow, raise its `timeout`.
    command: *test
    examples: [{log: 'TIMEOUT: //tax:smoke (Summary)', captures: {test: '//tax:smoke'}}]

  - id: bazel.flaky
    title: '{test} passed when retried'
    category: test
    rank: retried
    match: '^(?P<test>@{0,2}[\w.~+-]*//\S*:\S+) +FLAKY, failed in '
    examples: ['//cart:cart_test    FLAKY, failed in 1 out of 2 in 0.4s']

  - id: bazel.failed
    title: The Bazel build failed
    category: build
    rank: roll-up
    match:
      - '^(?:FAILED|ERROR): Build did NOT complete successfully'
      - '^(?:Target \S+ failed to build|Use --verbose_failures to see|ERROR: Analysis of target .* failed)'
      - '^(?:Executed \d+ out of \d+ tests?: .*fail|INFO: Build completed, (?P<failures>\d+) tests? FAILED|FAIL: @{0,2}//\S+ )'
      - '^\S*//\S+ +(?:\(cached\) )?(?:FAILED TO BUILD|FAILED in |TIMEOUT in )'
    examples:
      - 'ERROR: Build did NOT complete successfully'
      - Target //cart:cart failed to build
      - 'Executed 1 out of 1 test: 1 fails locally.'

  - id: bazel.statistics
    title: What Bazel prints as it ends
    rank: noise
    match:
      - '^INFO: (?:Elapsed time: |\d+ process(?:es)?[:.]|Streaming build results to|Build Event Protocol files)'
      - '^There were tests whose specified size is too big\.'
    examples: ['INFO: Elapsed time: 4.1s, Critical Path: 0.9s', There were tests whose specified size is too big.]

  - id: buck.failed
    title: 'Buck could not build {target}'
    category: build
    rank: symptom
    explained-by: [compile, type, network, rate-limit, disk, memory]
    generic: true
    match: ['^(?:\[\S+\] )?Action failed: (?P<target>\S*//\S+)', '^\s*When building rule (?P<target>\S*//\S+?)\.?$']
    advice: Build the target locally. The failing command's output is beside this line.
    examples: ['Action failed: root//cart:cart (cxx_compile cart.cpp)', '    When building rule //cart:cart.']

  - id: buck.test-failed
    title: '{test} failed'
    category: test
    match: '^(?:\[\S+\] )?✗ (?:Fail|Timeout|Fatal): (?P<test>(?P<target>\S*//\S+).*?) \([\d.:]+s\)$'
    advice: Run the target locally.
    command: buck2 test {target}
    examples: ['✗ Fail: root//cart:test - total (0.1s)']

  - id: bazel.tests-skipped
    title: Bazel left out a test
    rank: note
    match: '^(?P<target>@{0,2}[\w.~+-]*//\S*:\S+) +(?:NO STATUS|FAILED TO BUILD|INCOMPLETE)\b'
    not-run: the test {target}
    keep-going: Pass `--keep_going` to Bazel.
    examples: ['//cart:cart_test    NO STATUS']

  # A terse summary does not list the tests that were left out.
  - id: bazel.aborted
    title: Bazel stopped at a failed test
    rank: note
    match: '^ERROR: Test failed, aborting'
    not-run: the tests after the first failure
    keep-going: Leave out `--notest_keep_going`.
    examples: ['ERROR: Test failed, aborting']

  - id: bazel.output-left-out
    title: Bazel left out a test's output
    rank: note
    match:
      - '^Test log too large \(\d+ > \d+\), skipping'
      - '^std(?:out|err) \(.* exceeds maximum size of --experimental_ui_max_stdouterr_bytes'
    not-run: whether the output that Bazel left out holds another failure
    keep-going: Raise the limit that Bazel names, or print less.
    examples:
      - Test log too large (2044 > 50), skipping...
      - stdout (/tmp/stdout-3) 2402 exceeds maximum size of --experimental_ui_max_stdouterr_bytes=300 bytes; skipping

  # Bazel counts targets, so only the closing line of a target's own runner shows that all of its tests ran.
  - id: bazel.target-cut-short
    title: A target's runner did not reach its end
    rank: note
    match: '^========={72}$'  # the end of a target's output, spelled so that a search can find it
    context:
      - {after: '^(?:INFO|FAIL|FAILED|ERROR|TIMEOUT|FLAKY): |^\[[\d,]+ / [\d,]+\] |^Target ', within: 2, presence: required}
      - before: [*named-failure, '^(?:=== RUN |--- (?:PASS|SKIP): |\[ RUN      \] )']
        until:
          - *output
          - '^(?:FAIL|PASS)$|^\[==========\] .* ran\.|^ *\d+ FAILED TESTS?$'
          - '^(?:=+ )?\d+ (?:failed|passed)\b.* in \d|^FAILED \(|^Tests run: |^test result: '
        within: 400
        presence: required
    not-run: the rest of a target's tests
    examples: ["--- FAIL: TestTax (0.00s)\n================================================================================\nINFO: Elapsed time: 0.2s"]
    counter-examples: ["--- FAIL: TestTax (0.00s)\nFAIL\n================================================================================\nINFO: Elapsed time: 0.2s"]

  - id: bazel.tally
    title: Bazel's count
    rank: note
    tally: true
    match: '^Executed \d+ out of (?P<total>\d+) tests?: (?:.*?(?P<failures>\d+) fails? (?:locally|remotely))?'
    examples: ['Executed 2 out of 5 tests: 5 tests pass.', 'Executed 2 out of 5 tests: 4 tests pass and 1 fails locally.']
