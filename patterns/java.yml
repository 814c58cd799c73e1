# The Java compiler, exceptions on the JVM, and Java's linters. Maven, Gradle and the test runners have files of their own.
patterns:
  - id: javac.missing-symbol
    title: ['Cannot find {name}', Cannot find a symbol]
    category: compile
    match:
      - '^\s*(?:\[(?:ERROR|error|javac)\] +)?(?P<file>\S+\.java):\[(?P<line>\d+),(?P<column>\d+)\] (?:error: )?(?:cannot find symbol|package (?P<name>\S+) does not exist)'
      - '^\s*(?:\[(?:ERROR|error|javac)\] +|:[\w:]+(?=/))?(?P<file>\S+\.java):(?P<line>\d+):(?:\d+:)? +(?:error: )?(?:cannot find symbol|package (?P<name>\S+) does not exist)'
    context:
      - {after: '\ssymbol ?: +(?:\w+ )*(?P<name>[\w$]+)', within: 4, until: '\.java:'}
    signature: '{name}'
    advice: Check the spelling and the import, and that the module that defines it is a dependency.
    examples:
      - log: "Cart.java:4: error: cannot find symbol\n    return rate;\n           ^\n  symbol:   variable rate"
        captures: {file: Cart.java, line: 4, name: rate}
      - log: '[ERROR] /shop/src/main/java/Cart.java:[3,16] package shop.tax does not exist'
        captures: {name: shop.tax, column: 16}

  - id: javac.error
    title: 'Java compile error: {message}'
    category: compile
    match:
      - '^\s*(?:\[(?:ERROR|error|javac)\] +|:[\w:]+(?=/))?(?P<file>\S+\.java):(?P<line>\d+): error: (?P<message>.+)'
      - '^\s*\[ERROR\] (?P<file>\S+\.java):\[(?P<line>\d+)(?:,(?P<column>-?\d+))?\] (?:error: )?(?P<message>[^(].+)'
      - '^\[ERROR\] (?P<file>\S+\.java):(?P<line>\d+): (?P<message>Undefined reference: .+)'
    unless: '\] warning: '
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: 'Cart.java:5: error: incompatible types: String cannot be converted to int'
        captures: {line: 5}
      - log: '[ERROR] /shop/Cart.java:[5,20] incompatible types: String cannot be converted to int'
        captures: {file: /shop/Cart.java, column: 20}
      - '[ERROR] /shop/Cart.java:9: Undefined reference: boolean String.isBlank()'

  - id: javac.warnings-as-errors
    title: ['A Java warning counts as an error: {message}', A Java warning counts as an error]
    category: compile
    match: '(?:error: |\[ERROR\] (?:\S+ )?)warnings found and -Werror specified'
    context:
      - {before: &javac-warning '(?P<file>\S+\.java):\[?(?P<line>\d+)(?:,\d+\]|: warning:) (?P<message>.+)', within: 12}
      - {after: *javac-warning, within: 3}
    signature: '{message}'
    advice: Fix the warnings, or suppress them with `@SuppressWarnings`.
    examples:
      - log: "Cart.java:7: warning: [rawtypes] found raw type: List\nerror: warnings found and -Werror specified"
        captures: {file: Cart.java}

  - id: java.wrong-version
    title: The JDK is not the version that this build needs
    category: config
    match:
      - '(?:error: |Fatal error compiling: )(?P<message>invalid (?:target|source) release: \S+|release version \S+ not supported)'
      - '(?P<message>(?:Source|Target) option [\d.]+ is no longer supported)'
      - 'UnsupportedClassVersionError: (?P<message>\S+ (?:has been compiled by a more recent|: Unsupported major).*)'
      - '^\s*(?:>|\[ERROR\]) .*(?P<message>Unsupported class file major version \d+|Android Gradle plugin requires Java \d+)'
    signature: '{message}'
    advice: Set up a JDK that matches the release that the code and its dependencies were built for.
    examples:
      - 'error: release version 25 not supported'
      - '[ERROR] Source option 5 is no longer supported. Use 7 or later.'
      - 'java.lang.UnsupportedClassVersionError: shop/Cart has been compiled by a more recent version of the Java Runtime'
      - '> Unsupported class file major version 65'

  - id: java.uncaught-exception
    title: ['{exception}: {message}', '{exception} was thrown']
    category: exception
    rank: symptom
    match:
      - '^\s*Exception in thread "main" (?P<exception>[\w.$]+)(?:: (?P<message>.+))?'
    context:
      - after: '^\s+at (?!java|jdk\.|sun\.|org\.junit|kotlin\.|scala\.)\S+ ?\((?P<file>\w+\.\w+):(?P<line>\d+)\)'
        until: '^\S'
      - {after: '^Caused by: (?P<detail>.+)', all: true, within: 200, until: '^(?!\s|Caused by: )'}
    advice: Read the last `Caused by` of the stack trace, and the first frame in your own code.
    examples:
      - log: "Exception in thread \"main\" java.lang.IllegalStateException: cart is empty\n\tat shop.Cart.pay(Cart.java:8)"
        captures: {exception: java.lang.IllegalStateException, file: Cart.java, line: 8}

  - id: java.exception
    title: ['{exception}: {message}', '{exception} was thrown']
    category: exception
    rank: symptom
    # Tests and build tools log exceptions that they survive, so any other cause in the step is the better answer.
    explained-by: [test, compile, lint, build, config, dependency, docs, coverage, crash, memory, network, disk, timeout]
    match: '^(?:\[error\] |Exception in thread "[^"]*" )?(?P<exception>(?:[a-z]\w*\.)+[\w$]*(?:Exception|Error))(?:: (?P<message>.+))?$'
    context:
      - {after: '^(?:\[error\])?\s+at (?P<origin>[^\s(]+) ?\(', within: 4, presence: required}
      - {after: '^Caused by: (?P<detail>.+)', all: true, within: 200, until: '^(?!\s|Caused by: )'}
    advice: Read the last `Caused by` of the stack trace, and the first frame in your own code.
    examples:
      - log: "java.io.IOException: no prices\n\tat shop.Prices.load(Prices.java:8)\nCaused by: java.io.EOFException"
        captures: {message: no prices, detail: java.io.EOFException}

  - id: java.cannot-launch
    title: 'Java cannot start: {message}'
    category: config
    match:
      - '^Error: (?P<message>Could not find or load main class (?P<name>\S+)|Unable to access jarfile .+)'
      - '^(?P<message>Unrecognized VM option .+)'
      - '^(?:ERROR: |Error: )?(?P<message>(?:The )?JAVA_HOME (?:environment variable )?is (?:not set|set to an invalid|not defined correctly).*)'
    advice: Check the class path, the JVM's options and the JDK that the job sets up.
    examples: ['Error: Could not find or load main class shop.Cart']

  - id: spring.failed-to-start
    title: ['The application did not start: {message}', The application did not start]
    category: config
    rank: symptom
    explained-by: test
    match: '^APPLICATION FAILED TO START$'
    context: [{after: '^(?!Description:|\*)(?P<message>\S.*)', within: 6}]
    advice: Follow the `Action` that Spring Boot prints below it.
    examples: ["APPLICATION FAILED TO START\n*****\n\nDescription:\n\nWeb server failed to start."]

  - id: groovy.error
    title: 'Groovy compile error: {message}'
    category: compile
    match: '^\s*(?:build file '')?(?P<file>\S+(?:\.groovy|\.gradle))''?: (?P<line>\d+): (?P<message>.+?)(?: @ line \d+, column \d+\.)?$'
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples: ['/shop/src/Cart.groovy: 3: unable to resolve class shop.Tax']

  - id: javadoc.error
    title: 'Javadoc error: {message}'
    category: docs
    match: '^\s*(?:\[(?:ERROR|javadoc)\] +(?:Exit code: \d+ - )?)?(?P<file>\S+\.java):(?P<line>\d+): error: (?P<message>(?:reference not found|malformed HTML|bad use of|bad HTML entity|unknown tag: |@param name not found|self-closing element|unexpected end tag|element not closed|invalid use of @|exception not thrown|tag not allowed here|heading used out of).*)'
    context:
      - {after: '^(?:\[\w+\])?\s*/?\*+ (?P<source>.+)', within: 1}
    advice: Correct the doc comment at that line.
    examples:
      - log: "Cart.java:3: error: reference not found\n * See {@link Tax}."
        captures: {source: 'See {@link Tax}.'}

  - id: checkstyle.violation
    title: 'Checkstyle {rule}: {message}'
    category: lint
    match:
      - '^\s*(?:\[(?:ant:)?checkstyle\] )?\[ERROR\] (?P<file>\S+\.(?:java|xml|properties)):(?P<line>\d+)(?::(?P<column>\d+))?: (?P<message>.+) \[(?P<rule>\w+)\]$'
      - '^\[ERROR\] (?P<file>\S+\.java):\[(?P<line>\d+)(?:,(?P<column>\d+))?\] \(\w+\) (?P<rule>\w+): (?P<message>.+)'
    signature: '{rule} {message}'
    advice: Change the line to meet the rule.
    examples:
      - log: '[ant:checkstyle] [ERROR] /shop/Cart.java:3:8: Unused import - java.util.List. [UnusedImports]'
        captures: {rule: UnusedImports}
      - '[ERROR] src/main/java/Cart.java:[3,8] (imports) UnusedImports: Unused import - java.util.List.'

  - id: checkstyle.fatal-warning
    title: 'Checkstyle {rule}: {message}'
    category: lint
    match: '^\[WARNING\] (?P<file>\S+\.java):\[(?P<line>\d+)(?:,(?P<column>\d+))?\] \(\w+\) (?P<rule>\w+): (?P<message>.+)'
    context:
      - {after: '^\[INFO\] (?:BUILD FAILURE|Reactor Summary)', within: 100, until: '^\[INFO\] --- ', presence: required}
    signature: '{rule} {message}'
    advice: Change the line to meet the rule.
    examples:
      - "[WARNING] src/Cart.java:[9] (sizes) LineLength: Line is longer than 100 characters.\n[INFO] BUILD FAILURE"

  - id: spotless.unformatted
    title: ['{file} is not formatted', Some files are not formatted]
    category: lint
    match: 'The following files had format violations:'
    context:
      - {after: '^(?:\[ERROR\])?\s+(?P<file>[^\s@+-]\S*\.\w+)$', within: 2}
      - {after: "Run '(?P<tool>mvn|\\./gradlew) (?P<task>\\S*spotless:?[Aa]pply)'", within: 100}
      - {after: '^(?:\[ERROR\])?\s+(?P<files>[^\s@+-]\S*/\S+\.\w+)$', all: true, within: 200, until: "Run '"}
    signature: '{file} {files}'
    advice: Run Spotless's `apply` task, and commit the result.
    command: '{tool} {task}'
    examples:
      - log: "> The following files had format violations:\n      src/Cart.java\n  Run './gradlew :spotlessApply' to fix these violations."
        captures: {file: src/Cart.java, task: ':spotlessApply'}

  - id: java.unformatted
    title: '{file} is not formatted'
    category: lint
    match:
      - '^\[(?:ERROR|WARNING)\] Non complying file: (?P<file>\S+)'
      - "File '(?P<file>[^']+)' has not been previously formatted"
    signature: '{file}'
    advice: Run the formatter plugin's `format` goal, and commit the result.
    examples: ['[ERROR] Non complying file: /shop/src/main/java/Cart.java']

  - id: spotbugs.bug
    title: ['{rule}: {message}', '{message}']
    category: lint
    match:
      - '^\[ERROR\] (?:(?:High|Medium|Low): )?(?P<message>.+?) \[[\w.$, ]+\] .*?At (?P<file>\w+\.\w+):\[lines? (?P<line>\d+)[^\]]*\].* (?P<rule>[A-Z][A-Z\d_]+)$'
      - '^[HML] [A-Z] (?P<rule>\w+): (?P<message>.+?) +At (?P<file>\w+\.java):\[lines? (?P<line>\d+)'
    signature: '{rule} {message}'
    advice: Fix it, or suppress a false alarm with `@SuppressFBWarnings`.
    examples:
      - '[ERROR] Medium: Unread field: shop.Cart.tax [shop.Cart] At Cart.java:[line 6] URF_UNREAD_FIELD'
      - 'M P UrF: Unread field: shop.Cart.tax  At Cart.java:[line 6]'

  - id: pmd.violation
    title: 'PMD {rule}: {message}'
    category: lint
    match: 'PMD Failure: (?P<class>[\w.$]+):(?P<line>\d+) Rule:(?P<rule>\w+) Priority:\d (?P<message>.+)'
    advice: Change the line to meet the rule.
    examples: ['[WARNING] PMD Failure: shop.Cart:6 Rule:UnusedPrivateField Priority:3 Avoid unused private fields.']

  - id: jacoco.too-low
    title: 'Coverage of {scope} is too low: {message}'
    category: coverage
    rank: symptom
    explained-by: test
    match: 'Rule violated for \w+ (?P<scope>\S+): (?P<message>.+)'
    advice: Add tests for the new code.
    examples: ['[WARNING] Rule violated for bundle shop: lines covered ratio is 0.71, but expected minimum is 0.80']

  - id: ant.failed
    title: 'Ant failed: {message}'
    category: build
    rank: symptom
    match: '^(?P<file>\S*build[\w-]*\.xml):(?P<line>\d+): (?P<message>.+)'
    unless: 'The following error occurred|Compile failed|returned: \d|[Tt]ests? (?:\S+ )?failed'
    advice: Run that Ant target locally.
    examples: ['/shop/build.xml:14: Target "pack" does not exist in the project "shop".']

  - id: ant.summary
    title: Ant failed
    category: build
    rank: roll-up
    match:
      - '^\S+\.xml:\d+: (?:The following error occurred|Compile failed|\w+ returned: \d|.*[Tt]ests? (?:\S+ )?failed)'
      - '^Total time: \d'
      - '^\s*(?:\[javac\] )?\d+ errors?$'
    examples: ['/shop/build.xml:9: Compile failed; see the compiler error output for details.']
