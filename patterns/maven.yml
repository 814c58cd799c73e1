patterns:
  - id: maven.goal-failed
    title: '{plugin} failed: {message}'
    category: build
    match: '^\[ERROR\] Failed to execute goal [\w.-]+:(?P<plugin>[\w.-]+):[^:\s]+:(?P<goal>\S+) \(.*?\) on project (?P<project>[^:\s]+): ?(?:Execution \S+ of goal \S+ failed[:.] )?(?P<message>.*?)(?: -> \[Help \d+\])?$'
    unless:
      - 'Compilation fail|test failures|forked VM|in the fork|format violations|Fatal error compiling: (?:error: )?(?:invalid|release)'
      - '(?:Checkstyle|PMD) violation|errors? reported by Checkstyle|Failed during checkstyle|failed with \d+ bugs|Coverage checks have not|Enforcer rules have failed|non-complying files|(?:Javadoc report generation|generating Javadoc):'
      - 'Command execution failed|Failed to run task|exec returned: |builds? failed\. See|: *(?:See .*)?$'
    context:
      - after: '^\[ERROR\] (?P<detail>\S.*)'
        all: true
        within: 6
        until: &maven-end '^\[ERROR\] (?:-> \[Help|To see the full|Failed to execute)|^\[INFO\]'
    signature: "{plugin} {goal} {project} {message}\n{detail}"
    advice: Run that goal locally, with `-e` for the stack trace.
    examples:
      - log: '[ERROR] Failed to execute goal org.apache.rat:apache-rat-plugin:0.16:check (default) on project shop: Too many files with unapproved license: 1 -> [Help 1]'
        captures: {plugin: apache-rat-plugin, message: 'Too many files with unapproved license: 1'}
      - log: '[ERROR] Failed to execute goal a:price-plugin:2:load (load) on project shop: Execution load of goal a:price-plugin:2:load failed: no prices'
        captures: {message: no prices}

  # These repeat a failure that was told above. They stay, and cannot be excused, where that was not recognised.
  - id: maven.compilation-failed
    title: Compilation failed
    category: compile
    rank: symptom
    explained-by: [compile, config, lint, docs]
    generic: true
    match: '^\[ERROR\] Failed to execute goal .*: Compilation failure'
    advice: Read the compiler's errors around this line.
    examples: ['[ERROR] Failed to execute goal a:maven-compiler-plugin:3.10.1:compile (default) on project shop: Compilation failure']

  - id: maven.check-failed
    title: '{plugin} failed'
    category: build
    rank: symptom
    explained-by: [lint, docs, compile, type, test, build, config, coverage, dependency, audit, network, memory]
    generic: true
    match: '^\[ERROR\] Failed to execute goal [\w.-]+:(?P<plugin>[\w.-]+):'
    # Where tests raised and none failed an assertion, Surefire gives no reason on this line.
    unless: ['test failures|Compilation failure', &only-errors '^\[ERROR\] Failed to execute goal \S+:maven-(?:surefire|failsafe)-plugin:.* on project \S+:$']
    advice: Its output is above the reactor summary.
    examples:
      - '[ERROR] Failed to execute goal a:maven-checkstyle-plugin:3.3.1:check (style) on project shop: You have 1 Checkstyle violation. -> [Help 1]'

  - id: maven.enforcer
    title: ['The rule {rule} failed: {message}', 'The rule {rule} failed']
    category: config
    match: '^\[(?:ERROR|WARNING)\] Rule \d+: [\w.]+\.(?P<rule>\w+)\S* failed with message:'
    context:
      - {after: '^(?:\[ERROR\] )?\s*(?P<message>[^\s\[].*)', all: true, within: 6, until: *maven-end}
    advice: Meet the rule, or change it in the enforcer plugin's settings.
    examples:
      - "[ERROR] Rule 0: org.apache.maven.enforcer.rules.version.RequireJavaVersion failed with message:\n[ERROR] Detected JDK 11"

  - id: maven.unresolved
    title: ['Maven cannot resolve {artifact}', Maven cannot resolve a dependency]
    category: dependency
    match:
      - '^\[ERROR\] Failed to execute goal .*?(?:Could not resolve|Failed to collect) dependencies for project \S+(?:.*?(?:could not be resolved:|find artifact|Failure to find|collect dependencies at) (?P<artifact>[\w.-]+:(?P<name>[\w.-]+):[\w.:-]*\w))?'
      - '^\[ERROR\] Plugin (?P<artifact>[\w.-]+:(?P<name>[\w.-]+):\S+) or one of its dependencies could not be resolved'
      - '^\[(?:ERROR|FATAL)\] +Non-resolvable (?:parent|import) POM(?: for \S+)?: .*?(?P<artifact>[\w.-]+:(?P<name>[\w.-]+):pom:[\w.-]*\w)'
    context:
      - {after: '^\[ERROR\] dependency: (?P<artifact>[\w.-]+:(?P<name>[\w.-]+):\S+)', within: 2}
      - after: '^\[ERROR\]\s+Could not transfer artifact .*(?:timed out|reset|status code: (?:429|5\d\d))'
        within: 4
        presence: forbidden
    advice: Check its coordinates and version, and that a listed repository has it and lets this job read it.
    examples:
      - log: '[ERROR] Failed to execute goal on project shop: Could not resolve dependencies for project shop:shop:jar:1: Could not find artifact shop:tax:jar:9 in central'
        captures: {artifact: 'shop:tax:jar:9', name: tax}
      - '[ERROR] Plugin shop:price-plugin:2 or one of its dependencies could not be resolved: Could not find artifact'
      - '[FATAL] Non-resolvable parent POM for shop:cart:1: Could not find artifact shop:parent:pom:2 in central'

  - id: maven.bad-project
    title: 'Maven cannot start: {message}'
    category: config
    match:
      - '^\[(?:ERROR|FATAL)\] +(?P<message>(?:Non-parseable POM|Malformed POM|Child module \S+ of|No plugin found for prefix|Unknown lifecycle phase|The goal you specified requires a project|Could not find (?:the selected project|goal)|No goals have been specified).*?)(?: -> \[Help \d+\])?$'
      - '^\[ERROR\] +(?P<message>''[\w.]+'' .+?) @ (?:.*, )?line (?P<line>\d+), column (?P<column>\d+)$'
    signature: '{message}'
    advice: Check `pom.xml`, the command and the working directory.
    examples:
      - '[ERROR] Unknown lifecycle phase "tset". You must specify a valid lifecycle phase'
      - "[ERROR] 'dependencies.dependency.version' for shop:tax:jar is missing. @ line 12, column 17"

  - id: maven.summary
    title: The Maven build failed
    category: build
    rank: roll-up
    match:
      - '^\[(?:INFO|ERROR)\] (?:BUILD FAILURE|COMPILATION ERROR)'
      - '^\[INFO\] .* FAILURE \[ *[\d.:]+ ?\w*\]'
      - '^\[ERROR\] Failed to execute goal (?:.*There (?:are|were) test failures|on project )'
      - '^\[ERROR\] +(?:\[ERROR\] )?(?:Some problems were encountered|The build could not read|The project .* has \d+ errors?$)'
      - *only-errors
      - '^\[ERROR\]$'
      - '^\[INFO\] \d+ errors?$'
      - '^(?:\[ERROR\])? +(?:bad class file: |class file has wrong version |Please remove or make sure it appears)'
    examples: ['[INFO] BUILD FAILURE']

  - id: maven.chatter
    title: What Maven prints after any failure
    rank: noise
    match:
      - '^\[ERROR\](?: +(?:-> )?\[Help \d+\]| +mvn <(?:args|goals)> -rf )'
      - '^\[ERROR\] (?:To see the full stack trace|Re-run Maven using|For more information about the errors|After correcting the problems)'
      - '^\[ERROR\] (?:Please refer to|See) (?:dump files|\S+ for the individual test results)'
      - '^\[INFO\](?:$| -{20,}$| (?:Total time|Finished at|Final Memory|Reactor Summary)| .* SUCCESS \[)'
    examples: ['[ERROR] Re-run Maven using the -X switch to enable full debug logging.']

  - id: maven.module-skipped
    title: The reactor left out a module
    rank: note
    match: '^\[INFO\] (?P<module>\S.*?) (?:\.+ ?)?SKIPPED$'
    not-run: the module {module}
    keep-going: Pass `--fail-at-end` to Maven, which then skips only the modules that need the failed one.
    examples:
      - {log: '[INFO] Shop Cart .......................................... SKIPPED', captures: {module: Shop Cart}}

  - id: maven.quiet-reactor
    title: The reactor stopped, and `--quiet` hid how far it got
    rank: note
    match: '^\[ERROR\] +mvn <?(?:args|goals)>? -rf (?P<module>\S+)'
    context: [{before: '^\[INFO\] ', within: 400, presence: forbidden}]
    not-run: any modules after {module}
    keep-going: Leave out `--quiet`, so that Maven lists the modules that it skipped.
    examples: ['[ERROR]   mvn <args> -rf :core']
    counter-examples: ["[INFO] BUILD FAILURE\n[ERROR]   mvn <args> -rf :core"]

  # A goal that the command line names has the id `default-cli`, and is no step of the lifecycle.
  - id: maven.lifecycle-stopped
    title: A plugin stopped the lifecycle
    rank: note
    match: '^\[ERROR\] Failed to execute goal [\w.-]+:(?P<plugin>[\w.-]+):\S+ \((?!default-cli\))'
    unless: 'test failures|:(?:maven-(?:surefire|failsafe)|scalatest-maven|jacoco-maven)-plugin:'
    not-run: the Maven goals after {plugin}
    examples: ['[ERROR] Failed to execute goal a:maven-checkstyle-plugin:3.3.1:check (style) on project shop: You have 1 Checkstyle violation.']
    counter-examples:
      - '[ERROR] Failed to execute goal a:maven-checkstyle-plugin:3.3.1:check (default-cli) on project shop: You have 1 Checkstyle violation.'

  - id: maven.checking-goal
    title: A goal that Maven began, and that checks something
    rank: note
    match: '^\[INFO\] --- [\w.-]+:[\w.-]+:(?P<stage>(?:check|verify|integration-test|analyze[\w-]*|enforce) \(.*\) @ \S+) ---'
    examples: ['[INFO] --- failsafe:3.2.5:integration-test (default) @ shop ---']
    counter-examples: ['[INFO] --- jar:3.4.1:jar (default-jar) @ shop ---']
