patterns:
  - id: gradle.task-failed
    title: ['{task} failed: {message}', '{task} failed']
    category: build
    match: "^Execution failed for task '(?P<task>[^']+)'"
    context:
      - {after: '^\s*> (?!A failure occurred while executing |Multiple task action failures)(?P<message>.+)', all: true, within: 12, until: &section '^\* ', presence: required}
      # These only point at a failure that another line tells better.
      - after:
          - 'Compilation (?:failed|error)|There were failing tests|non-zero exit value|format violations|rule violations were found'
          - 'Could not (?:resolve|download|GET|HEAD|get resource)|Lint found|Analysis failed with|resource linking failed'
          - 'No space left|Java heap space|Metaspace|timed out|Connection reset|[Kk]t[Ll]int found'
        within: 12
        until: *section
        presence: forbidden
    advice: Run the task locally, with `--stacktrace` if the message is not enough.
    command: ./gradlew {task}
    examples:
      - log: "Execution failed for task ':shop:jar'.\n> Entry prices.csv is a duplicate"
        captures: {task: ':shop:jar', message: Entry prices.csv is a duplicate}
      - log: "Execution failed for task ':app:mergeAssets'.\n> A failure occurred while executing shop.MergeAction\n   > 2 files found with path prices.csv"
        captures: {message: 2 files found with path prices.csv}
    counter-examples:
      - "Execution failed for task ':test'.\n> There were failing tests. See the report"

  - id: gradle.task-wrapper
    title: '{task} failed'
    category: build
    rank: symptom
    explained-by: [compile, type, lint, docs, config, dependency, crash, network, rate-limit, disk, memory]
    generic: true
    match: "^Execution failed for task '(?P<task>[^']+)'"
    context:
      - {after: 'There were failing tests', within: 4, until: *section, presence: forbidden}
      - {after: '^\s*> ', all: true, within: 24, until: *section}
    advice: Run the task locally. Its own output is further up in the log.
    command: ./gradlew {task}
    examples:
      - "Execution failed for task ':compileJava'.\n> Compilation failed; see the compiler error output for details."

  - id: gradle.unresolved
    title: ['Gradle cannot find {artifact}', 'Gradle cannot find the plugin {name}']
    category: dependency
    match:
      - '^\s*> Could not find (?:any (?:version that matches|matches for) )?(?P<artifact>[\w.-]+:(?P<name>[\w.-]+):\S*?)\.?(?: |$)'
      - "^Plugin \\[id: '(?P<name>[^']+)'.*\\] was not found in any of the following sources"
      - '^\s*> No matching variant of (?P<artifact>.+?) was found'
      - '^\s*> Could not (?:GET|HEAD) ''(?P<artifact>[^'']+)''\. Received status code 40[13] '
    advice: Check its coordinates and version, and that a listed repository has it and lets this job read it.
    examples:
      - log: '   > Could not find shop:tax:9.1.'
        captures: {artifact: 'shop:tax:9.1', name: tax}
      - "Plugin [id: 'shop.prices', version: '2'] was not found in any of the following sources:"
      - '      > No matching variant of shop:tax:9 was found. The consumer was configured to find a library'
      - '   > Could not GET ''https://repo.example.com/tax.pom''. Received status code 401 from server: Unauthorized'

  - id: gradle.bad-build
    title: ['Gradle could not set up the build: {message}', Gradle could not set up the build]
    category: config
    rank: symptom
    explained-by: [compile, config, dependency, network, rate-limit, disk, memory]
    match:
      - '^A problem occurred (?:evaluating|configuring) (?:root project|project|settings|script)'
      - "^(?P<message>Task '.+' (?:not found|is ambiguous) in (?:root )?project .*|Cannot locate tasks that match .+)"
      - '^(?:Could not compile (?:build|settings) file|An exception occurred applying plugin request|Could not determine the dependencies of task|Could not create task|Could not determine java version|Could not open \w+ (?:generic |remapped )?class cache|A problem was found with the configuration of task|Error resolving plugin) '
    context:
      - {after: '^\s*> (?P<message>.+)', all: true, within: 24, until: *section}
      - {before: "^(?:Build|Settings) file '(?P<file>[^']+)' line: (?P<line>\\d+)", within: 4}
    advice: Check the build script and the command. `./gradlew help` configures the build without running it.
    examples:
      - log: "A problem occurred evaluating root project 'shop'.\n> Could not find method compile()"
        captures: {message: Could not find method compile()}
      - "Task 'tset' not found in root project 'shop'."
      - 'Could not determine java version from ''11.0.2''.'

  - id: gradle.daemon-died
    title: The Gradle daemon died
    category: crash
    rank: symptom
    explained-by: [crash, memory]
    generic: true
    match: 'Gradle build daemon (?:disappeared unexpectedly|has been stopped)'
    advice: It usually ran out of memory. Check `org.gradle.jvmargs` against the runner's memory.
    examples: ['Gradle build daemon disappeared unexpectedly (it may have been killed or may have crashed)']

  - id: gradle.summary
    title: ['{task} failed', '{failures} tests failed', The Gradle build failed]
    category: build
    rank: roll-up
    match:
      - '^(?:> Task )?(?P<task>:\S+) FAILED$'
      - '^\d+ tests? completed, (?P<failures>\d+) failed'
      - '^FAILURE: Build (?:failed with an exception|completed with \d+ failures?)'
      - '^BUILD FAILED(?: in \d.*)?$'
      - "^(?:Execution failed for task '|\\d+: Task failed with an exception)"
      - '^\s*> (?:There were failing tests|Compilation (?:failed; see|error\. See)|Could not (?:resolve|get resource|download) |A failure occurred while executing |Lint found )'
      - '^(?:Could not resolve all (?:files|dependencies|artifacts) |Lint found \d+ errors?|Tests on .+ failed: There w)'
    examples:
      - log: '4 tests completed, 2 failed, 1 skipped'
        captures: {failures: 2}

  # Gradle does not say which tasks it left. Only the root project's tests are taken to come last.
  - id: gradle.stopped-at-failure
    title: '{task} failed'
    category: build
    rank: roll-up
    match: "^Execution failed for task '(?P<task>[^']+)'"
    unless: "task ':(?:test|\\w+Test)'"
    not-run: the Gradle tasks after {task}
    keep-going: Pass `--continue` to Gradle.
    examples: ["Execution failed for task ':cart:test'.\n> There were failing tests. See the report"]
    counter-examples: ["Execution failed for task ':test'.\n> There were failing tests. See the report"]

  - id: gradle.chatter
    title: What Gradle prints after any failure
    rank: noise
    match:
      - '^\* (?:What went wrong:|Where:|Try:|Exception is:|Get more help at )'
      - '^(?:> )?(?:Run with --(?:stacktrace|info|scan)|Get more help at |Check your code and dependencies to fix)'
      - '^\d+ actionable tasks?: '
      - "^(?:Deprecated Gradle features were used|You can use '--warning-mode all'|For more on this, please refer to |Publishing [Bb]uild [Ss]can|Configuration cache entry )"
      - '^> Task :\S+(?:(?<![tT]est)(?: UP-TO-DATE| FROM-CACHE)?| NO-SOURCE| SKIPPED)$'
      - '^[\w.$]+[^>]* > .* (?:PASSED|SKIPPED|STARTED|STANDARD_(?:OUT|ERROR))$'
      - '^(?:w: |\[Incubating\] Problems report|gradle/actions: Writing build results|  (?:Fix the issues identified by lint|To create a baseline))'
    examples:
      - '> Run with --stacktrace option to get the stack trace.'
      - 'TaxTest > fails on a missing rate() PASSED'

  - id: gradle.goes-on
    title: Gradle was told to go on, or was given one project's tests and no more
    rank: note
    match:
      - '\bgradlew?\b.* (?P<goes_on>--continue|-Dorg\.gradle\.continue=true)(?: |$)'
      - '\bgradlew?(?:\.bat)? (?:-\S+ )*(?P<goes_on>(?::?[\w-]+)(?::[\w-]+)*:(?:test|\w+Test))(?: -\S+| (?<=--tests )\S+)*$'
    examples: ['./gradlew check --continue', './gradlew --no-daemon :cart:test --tests shop.CartTest']
    counter-examples: ['./gradlew :cart:test :web:test', './gradlew test']

  - id: gradle.check-begun  # one that depends on a failed task is left out, even with `--continue`
    title: A task that checks something
    rank: note
    match: '^> Task (?P<stage>:\S*(?:Verif|verif|Check|check)\w*)(?: FAILED| UP-TO-DATE| FROM-CACHE)?$'
    unless: '^> Task :(?:buildSrc|build-logic):'  # these are not printed when the configuration is cached
    examples: ['> Task :jacocoTestCoverageVerification', '> Task :cart:koverVerify UP-TO-DATE']

  - id: gradle.fail-fast
    title: Gradle's tests were told to stop at a failure
    rank: note
    match: '\bgradlew?\b.* --fail-fast'
    not-run: the tests after the first failure
    keep-going: Leave out `--fail-fast`.
    examples: ['./gradlew test --fail-fast']

  # It counts tests only when some fail, so a test task's own line stands for its count.
  - id: gradle.tally
    title: A test task that ran
    rank: note
    tally: true
    match: '^> Task (?P<suite>(?::[^:\s]+)*:(?:test|(?!compile|process|generate|assemble|bundle|package|lint|checkstyle|pmd|spotbugs|detekt|ktlint)\w+Test))(?: FAILED| UP-TO-DATE| FROM-CACHE)?$'
    examples: [{log: '> Task :cart:test', captures: {suite: ':cart:test'}}, '> Task :app:testDebugUnitTest FAILED']
    counter-examples: ['> Task :cart:test NO-SOURCE', '> Task :checkstyleTest']

  - id: gradle.tally-of-failed-task
    title: Gradle's count, which can be compared with that of the base's failed run
    rank: note
    tally: true
    match: '^(?P<total>\d+) tests? completed, \d+ failed(?:, (?P<skipped>\d+) skipped)?$'
    examples: ['42 tests completed, 1 failed, 2 skipped']
