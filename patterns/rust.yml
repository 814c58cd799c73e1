# Rust: rustc, cargo and its test runners, linters and audits.
patterns:
  - id: rustc.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^\s*(?:Error: )?error(?:\[E\d+\])?: (?P<message>(?:cannot find [\w ,]+|no \w+(?: or [\w ]+)? named|no field|unresolved imports?|.*use of undeclared [\w ]+) `(?:\w+::)*(?P<name>\w+)`.*|.+)'
    context:
      - &place {after: '^\s*--> (?P<file>\S+?\.(?:rs|toml)):(?P<line>\d+):(?P<column>\d+)', until: '^\s*(?:error|warning)\b', within: 4, presence: required}
      - {after: '^\s*\|[ |_-]*\^+[ -]*(?P<label>[^\s^-].*)', until: '^$', within: 30}
      - {after: &rustdoc-failed '^error: could not document ', until: '^error: could not compile ', within: 400, presence: forbidden}
      - {after: &clippy-link 'rust-clippy/\S+#(?P<rule>\w+)', until: '^$|^\s*error\b', within: 80, presence: forbidden}
    block: &diagnostic {until: '^$|^\s*(?:error|warning)\b'}
    advice: Fix the first error; later ones often follow from it.
    command: cargo check --all-targets
    examples:
      - log: "error[E0425]: cannot find function `round_price` in module `money`\n  --> src/checkout.rs:41:24"
        captures: {name: round_price, file: src/checkout.rs, line: 41}

  - id: rustdoc.error
    title: 'The docs of {file} do not build: {message}'
    category: docs
    match: '^\s*(?:Error: )?error(?:\[E\d+\])?: (?P<message>.+)'
    context: [*place, {after: *rustdoc-failed, until: '^error: could not compile ', within: 400, presence: required, shared: true}]
    block: *diagnostic
    advice: Fix it. Unless `RUSTDOCFLAGS` has `-D warnings`, you may see only a warning.
    command: cargo doc --no-deps
    examples: ["error: unresolved link to `Vat`\n --> src/lib.rs:1:10\n\nerror: could not document `shop`"]

  - id: rustc.short-error
    title: ['Compile error in {file}: {message}', 'Compile error: {message}']
    category: compile
    match:
      - '^\s*(?P<file>\S+\.rs):(?P<line>\d+):(?P<column>\d+):(?: \d+:\d+)? error(?:\[E\d+\])?: (?P<message>.+)'
      - '^\s*error\[E\d+\]: (?P<message>.+)'
    context: [{after: '^\s*--> \S+\.rs:\d', within: 4, presence: forbidden}]
    advice: Fix the first error; later ones often follow from it.
    examples: ['src/lib.rs:1:38: error[E0308]: mismatched types', "error[E0463]: can't find crate for `core`"]

  - id: clippy.lint
    title: '{rule} in {file}: {message}'
    category: lint
    match: '^\s*(?:Error: )?error: (?P<message>.+)'
    context:
      - *place
      - {after: *clippy-link, until: '^$|^\s*error\b', within: 80, presence: required}
    block: *diagnostic
    advice: Follow clippy's help below the error. Many of its lints can be fixed for you.
    command: cargo clippy --fix --all-targets
    examples:
      - log: "error: unneeded `return` statement\n --> src/lib.rs:4:29\n  = help: for further information visit rust-clippy/master/index.html#needless_return"
        captures: {rule: needless_return}

  - id: rustfmt.diff
    title: '{file} is not formatted'
    category: lint
    match: '^Diff in (?:\\\\\?\\)?(?P<file>.+?\.rs)(?: at line |:)(?P<line>\d+):'
    signature: '{file}'
    advice: Format the code and commit it.
    command: cargo fmt --all
    examples: [{log: 'Diff in src/lib.rs:1:', captures: {file: src/lib.rs}}]

  - id: cargo.test-failed
    <<: &failed-test
      title: ['{test} failed: {message}', '{test} failed']
      category: test
      identity: &identity ['{binary}::{test}', '{test}']
      advice: Run the test locally.
      command: ['cargo test {filter}', cargo test]
    match: '^\s*test (?P<test>(?P<filter>[\w:]+)|.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. FAILED$'
    context:
      - &binary
        before:
          - '^\s+Running .*[/\\]deps[/\\](?P<binary>\w+)-[0-9a-f]{16}'
          - '^\s*(?:TRY \d+ )?(?:FAIL|TIMEOUT|ABORT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\([^)]*\) )?(?P<binary>\S+) \S+$'
        until: '^test result: |^\s+Doc-tests '
        within: 400
        shared: true
    examples:
      - {log: 'test tests::refuses - should panic ... FAILED', captures: {test: 'tests::refuses'}}
      - log: "     Running unittests src/lib.rs (target/debug/deps/shop-9d587d941682212e)\ntest tests::vat ... FAILED"
        captures: {binary: shop}

  - id: cargo.test-panicked
    <<: *failed-test
    match:
      - '^\s*thread ''[^'']*''(?: \(\d+\))? panicked at (?P<file>\S+?):(?P<line>\d+):(?P<column>\d+):$'
      - '^\s*thread ''[^'']*'' panicked at ''(?P<message>.*?)(?:'', (?P<file>\S+?):(?P<line>\d+)(?::\d+)?)?$'
    context:
      - before: '^\s*---- (?P<test>(?P<filter>[\w:]+)|.+) stdout ----$'
        until: &run-edge '^\s*(?:failures:$|test result: |running \d+ test)'
        within: 400
        presence: required
      - &among-failures {before: '^successes:$', until: '^failures:$|^test result: ', within: 400, presence: forbidden}
      # A message may hold blank lines, so only what the runner prints next ends it.
      - &message
        after: '^(?P<message>.+)'
        until: &panic-ends
          - '^\s*(?:note: [Rr]un with|stack backtrace:|---- |test \S+ \.\.\.|thread ''|failures:$|test result: |(?:FAILED|ok)$|error: test failed)'
          - '^\s*(?:[A-Z][A-Z\d ]+ \[ *[\d.]+s\] |──────|Cancell?ing due to)'
        within: 2
      - {before: '^[\d ]*│(?P<detail>[-+].*)', until: '^\s*---- ', within: 200, all: true}  # insta's diff comes first
      - &values {after: '^(?P<detail>.+)', until: *panic-ends, within: 200, all: true}
      - &old-place {after: ''', (?P<file>\S+\.rs):(?P<line>\d+)(?::\d+)?$', until: *panic-ends}
      - *binary
    block: &report {until: '^\s*(?:---- .+ stdout ----|failures:)$', within: 400}
    examples:
      - log: "---- tax::rounds stdout ----\nthread 'tax::rounds' panicked at src/tax.rs:48:9:\nassertion failed: total > 0"
        captures: {test: 'tax::rounds', message: 'assertion failed: total > 0', line: 48}
      - log: "---- tax::rounds stdout ----\nthread 'tax::rounds' panicked at 'no rate', src/tax.rs:48:9"
        captures: {message: no rate, file: src/tax.rs}
      - log: "---- tax::rounds stdout ----\nthread 'tax::rounds' panicked at src/tax.rs:48:9:\nrates differ\n\n  left: 19\n\nfailures:"
        captures: {detail: "rates differ\nleft: 19"}

  - id: cargo.test-report
    <<: *failed-test
    match: '^\s*---- (?P<test>(?P<filter>[\w:]+)|.+) stdout ----$'
    context:
      - *among-failures
      - {after: '^\s*thread .* panicked at ', until: '^\s*(?:---- |failures:$)', within: 400, presence: forbidden}
      - {after: '^(?P<message>.+)', until: '^\s*(?:---- |failures:$)', within: 200, all: true}
      - *binary
    block: *report
    examples:
      - log: "---- till::opens stdout ----\nError: \"till is shut\""
        captures: {message: 'Error: "till is shut"'}

  # Where output is not captured, a test that is meant to panic prints this too, so it is no failure by itself.
  - id: cargo.uncaptured-panic
    title: A panic on a test's thread
    category: test
    rank: detail
    match:
      - 'thread ''(?!main'')(?P<test>[\w:]+)''(?: \(\d+\))? panicked at (?P<file>\S+?):(?P<line>\d+):(?P<column>\d+):$'
      - 'thread ''(?!main'')(?P<test>[\w:]+)'' panicked at ''(?P<message>.*?)(?:'', (?P<file>\S+?):(?P<line>\d+)(?::\d+)?)?$'
    context:
      - {before: '^\s*---- .+ stdout ----$', until: *run-edge, within: 400, presence: forbidden}
      - {before: '^\s*(?:running \d+ tests?$|test \S+ \.\.\.)', within: 400, presence: required}
      - *message
      - *values
      - *old-place
      - *binary
    identity: *identity
    examples:
      - "running 1 test\nthread 'tax::rounds' panicked at src/tax.rs:48:9:\nno rate"
      - "running 1 test\nthread 'tax::rounds' panicked at 'no rate', src/tax.rs:48:9"

  - id: nextest.test-failed
    <<: *failed-test
    match: '^\s*(?:TRY \d+ )?(?:FAIL|TIMEOUT|TMT|LEAK-FAIL|SIGSEGV|SEGV|SIGABRT|ABRT|SIGKILL|ABORT) \[ *[\d.]+s\] (?:\([^)]*\) )?(?P<binary>\S+) (?P<test>\S+)$'
    # A test that returns an error, and does not panic, says so only here.
    context: [{after: '^\s*(?P<message>Error: .+)', until: '\[ *[\d.]+s\] ', within: 100}]
    block: {until: '\[ *[\d.]+s\] |^error: test run failed', within: 400}
    command: cargo nextest run {test}
    examples: [{log: '        FAIL [   0.004s] (2/5) shop tax::rounds', captures: {test: 'tax::rounds'}}]

  - id: nextest.passed-on-retry
    title: '{test} passed when retried'
    category: test
    rank: retried
    match: '^\s*(?:FLAKY \d+/\d+|TRY \d+ PASS) \[ *[\d.]+s\] (?:\([^)]*\) )?(?P<binary>\S+) (?P<test>\S+)$'
    identity: *identity
    examples: ['   FLAKY 2/3 [   0.004s] shop tax::rounds']

  - id: cargo.tests-failed
    title: Tests failed
    category: test
    rank: roll-up
    match:
      - '^\s*test result: FAILED\. \d+ passed; (?P<failures>\d+) failed'
      - '^\s*Summary \[ *[\d.]+s\] \S+ tests? run: .* (?P<failures>\d+) failed'
      - '^error: (?:(?:doc)?test failed|bench failed|test run failed|\d+ targets? failed)'
      - '^\s*failures:$'
      - '^[\w:]+ --- FAILED$'
    examples:
      - 'test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out'
      - '     Summary [   0.012s] 5 tests run: 4 passed, 1 failed, 0 skipped'
      - 'error: doctest failed, to rerun pass `--doc`'

  # Doc tests come last, so their failure leaves nothing undone.
  - id: cargo.stopped-at-failure
    title: Tests failed
    category: test
    rank: roll-up
    match: '^error: test failed, to rerun pass '
    context: [{after: '^error: \d+ targets? failed', within: 400, presence: forbidden}]
    not-run: later test binaries and doc tests
    keep-going: Pass `--no-fail-fast` to `cargo test`.
    examples: ['error: test failed, to rerun pass `--lib`']
    counter-examples: ["error: test failed, to rerun pass `--lib`\nerror: 1 target failed:"]

  - id: cargo.lockfile
    title: Cargo.lock is out of date
    category: dependency
    match: '^error: (?:the lock file .* needs to be updated but|cannot (?:update|create) the lock file .* because) --(?:locked|frozen)'
    advice: Update Cargo.lock and commit it.
    command: cargo update --workspace
    examples: ['error: the lock file /src/Cargo.lock needs to be updated but --locked was passed to prevent this']

  - id: cargo.dependency
    title: 'Cargo could not use a dependency: {message}'
    category: dependency
    match:
      - '^error: (?P<message>(?:failed to select a version for|no matching package (?:named|found)|cyclic package dependency).*)'
      - '^error: (?P<message>package `.+` cannot be built because it requires rustc.*|rustc \S+ is not supported by the following.*)'
    context: [{after: '^(?:searched package name: | {2,})(?P<detail>.+)', within: 2}]
    advice: Check its version and features in Cargo.toml, and the oldest Rust that it supports.
    examples:
      - 'error: failed to select a version for the requirement `barcode = "^9"`'
      - 'error: rustc 1.70.0 is not supported by the following package:'

  - id: cargo.failed-to
    title: 'Cargo {what}'
    category: build
    rank: symptom
    explained-by: [network, rate-limit, disk, memory, compile, crash, dependency, config]
    match: '^error: (?P<what>(?P<message>failed to (?:parse manifest|load manifest|parse lock file|get `|load source for|download|verify package).*))'
    context:
      - {after: '^  (?!process didn|cargo:|--- std)(?P<detail>\S.*)', until: '^(?!Caused by:)\S', within: 200, all: true}
    advice: Run the same Cargo command locally. The lines under `Caused by` lead to the reason.
    examples: ["error: failed to parse manifest at `/src/Cargo.toml`"]

  - id: cargo.build-script
    title: 'The build script of {package} failed'
    category: build
    rank: symptom
    explained-by: [network, rate-limit, disk, memory, compile, dependency, config]
    match: 'error: failed to run custom build command for `(?P<package>[^`\s]+)'
    context:
      # All that the script said, less its echoes of the environment and its progress. Old versions do not indent it.
      # A panic is a finding of its own.
      - after: '^\s*(?!cargo:(?!:?(?:warning|error)=.)|[\w.-]+ (?:un)?set$|[\w-]+ ?=|--- std|note: |process didn|running|checking |exit (?:code|status): 0|-- |\[ *\d+%\])(?P<detail>\S.*)'
        until: '^\s*thread .* panicked at |^(?:warning: build failed|error: (?:build failed|failed to run|could not)|The command "|Process completed|make.*\*\*\*)'
        within: 400
        all: true
    signature: "{package}\n{detail}"
    advice: Often a system library or tool is not installed. The script's output follows `--- stdout` and `--- stderr`.
    examples:
      - log: "error: failed to run custom build command for `barcode-sys v0.3.1`\n--- stdout\nTARGET=wasm32\n--- stderr\nlibbarcode is too old"
        captures: {package: barcode-sys, detail: libbarcode is too old}

  - id: cargo.advisory
    title: '{package} has the advisory {advisory}'
    category: audit
    match: '^ID: +(?P<advisory>RUSTSEC-[\d-]+)'
    context:
      - {before: '^Crate: +(?P<package>\S+)', within: 6, presence: required}
      - {before: '^Warning: ', within: 4, presence: forbidden}
    advice: Upgrade the crate to the version named under `Solution`.
    command: cargo update -p {package}
    examples: ["Crate:     barcode\nVersion:   0.3.1\nID:        RUSTSEC-2024-0001"]

  - id: cargo.deny
    title: 'cargo-deny: {message}'
    category: audit
    match: '^error\[(?:vulnerability|unmaintained|unsound|yanked|rejected|unlicensed|banned|duplicate|wildcard|source-not-allowed|[ABLS]00\d)\]: (?P<message>.+)'
    context: [{after: '^\s*[├=] (?P<package>[\w-]+) v\d', until: '^(?:error|warning)\[', within: 60}]
    advice: Upgrade or replace the crate, or record an exception in deny.toml.
    examples: ['error[unmaintained]: barcode is no longer maintained']

  - id: cargo.semver
    title: 'The public API changed: {message}'
    category: lint
    match: '^--- failure (?P<rule>[a-z_]+): (?P<message>.+) ---$'
    context: [{after: '^  (?P<detail>\S.*)', until: '^--- |^\s+Summary ', within: 60, all: true}]
    advice: Restore the API, or raise the crate's version.
    command: cargo semver-checks
    examples: ['--- failure function_missing: pub fn removed or renamed ---']

  - id: rustup.error
    title: 'The Rust toolchain is not ready: {message}'
    category: config
    rank: symptom
    match: '^error: (?P<message>(?:toolchain ''\S+'' (?:is not installed|does not (?:contain|support))|''\S+'' is not installed for the toolchain|component ''\S+''.* is unavailable for download|no such (?:sub)?command: |no release found for ).*)'
    advice: Install the toolchain, component or subcommand in an earlier step. A nightly may lack a component.
    examples: ["error: 'cargo-fmt' is not installed for the toolchain 'nightly'"]

  - id: cargo.build-failed
    title: ['{package} did not build', The build failed]
    category: build
    rank: roll-up
    match:
      - '^\s*error: [Cc]ould not (?:compile|document) `(?P<package>[^`]+)`'
      - '^\s*error: (?:aborting due to |build failed$|build script logged errors|Could not execute cargo$|linking with `.*` failed|\d+ (?:vulnerabilit\w+|denied warnings?) found)'
      - '^(?:warning: build failed, waiting for other jobs|To learn more, run the command again with --verbose)'
      - '^\s*process didn.t exit successfully: '
    examples:
      - 'error: could not compile `shop` (lib) due to 1 previous error'
      - 'error: aborting due to 2 previous errors'
      - 'warning: build failed, waiting for other jobs to finish...'
      - "  process didn't exit successfully: `rustc --crate-name shop` (exit status: 1)"

  - id: cargo.chatter
    title: Cargo's progress and pointers to help
    rank: noise
    match:
      - '^test .+ \.\.\. (?:ok|ignored.*)$'
      - '^\s+(?:Compiling|Checking|Downloaded|Downloading|Fresh|Documenting) [\w-]+ v\d'
      - '^\s+Running `(?:\S*rustc|\S*rustdoc) '
      - '^(?:Some errors have detailed explanations|For more information about (?:this|an) error)'
      - '^warning: spurious network error \('
    examples: ['   Compiling quick-error v2.0.1']

  - id: cargo.tally
    title: A test binary's count
    rank: note
    tally: true
    match: '^test result: (?:ok|FAILED)\. (?P<passed>\d+) passed; (?P<failures>\d+) failed; (?P<skipped>\d+) ignored'
    context:
      - before: ['^\s+Running .*[/\\]deps[/\\](?P<suite>\w+)-[0-9a-f]{16}', '^\s+(?P<suite>Doc-tests \S+)$']
        until: '^test result: '
        within: 400
    examples:
      - log: "   Doc-tests shop\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out"
        captures: {suite: Doc-tests shop, passed: 1}
      - 'test result: FAILED. 2 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out'

  - id: cargo.goes-on
    title: Cargo was told to run every test binary
    rank: note
    match: ['\b(?:cargo|cross)\b.* (?P<goes_on>--no-fail-fast)', '^error: (?P<goes_on>\d+ targets? failed):']
    examples: [cargo test --workspace --no-fail-fast, 'error: 2 targets failed:']

  - id: cargo.binary-died
    title: A test binary died
    rank: note
    match: '^\s*process didn.t exit successfully: `.*[/\\]deps[/\\](?P<binary>\w+)-[0-9a-f]{16}[^`]*` \((?!exit (?:status|code): 101\))'
    not-run: the rest of the tests of {binary}
    examples: ["  process didn't exit successfully: `target/debug/deps/shop-9d587d941682212e` (signal: 6, SIGABRT: process abort signal)"]

  # A lint error fails the crate as a compile error does.
  - id: rustc.library-failed
    title: A library did not compile
    rank: note
    match: '^error: could not compile `(?P<crate>[^`]+)`(?! \((?:bin|test|example|bench|lib test)\b)'
    not-run: the check of whatever depends on {crate}
    examples: ['error: could not compile `shop` (lib) due to 1 previous error']
    counter-examples: ['error: could not compile `shop` (bin "till") due to 1 previous error']

  - id: rustc.jobs-left
    title: Cargo started no more jobs
    rank: note
    match: '^warning: build failed, waiting for other jobs'
    not-run: the crates that Cargo had not begun
    keep-going: Pass `--keep-going` to `cargo build`, `check` or `clippy`.
    examples: ['warning: build failed, waiting for other jobs to finish...']

  - id: nextest.tally
    title: nextest's count
    rank: note
    tally: true
    match: '^\s*Summary \[ *[\d.]+s\] (?P<total>\d+)(?:/\d+)? tests? run: (?:.* (?P<failures>\d+) failed)?'
    examples:
      - {log: '     Summary [   0.011s] 6 tests run: 6 passed, 0 skipped', captures: {total: 6}}
      - {log: '     Summary [   0.008s] 2/6 tests run: 1 passed, 1 failed, 0 skipped', captures: {total: 2, failures: 1}}

  - id: nextest.fail-fast
    title: nextest stopped at a failure
    rank: note
    match: '^\s*Summary \[ *[\d.]+s\] (?P<ran>\d+)/(?P<total>\d+) tests? run: '
    not-run: all but {ran} of the {total} tests
    keep-going: Pass `--no-fail-fast` to nextest.
    examples: ['     Summary [   0.008s] 2/6 tests run: 1 passed, 1 failed, 0 skipped']
