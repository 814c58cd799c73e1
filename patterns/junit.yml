# JUnit and TestNG, as Surefire, Failsafe, Gradle, Ant and JUnit's own runners report them.
patterns:
  - id: surefire.report
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^(?:\[ERROR\] )?(?P<test>(?P<method>[\w$]+))(?P<case>\[.*\])?\((?P<suite>(?:[a-z]\w*\.)+[A-Z][\w$]*|\w*Test\w*)\) +Time elapsed: .*<<< (?:FAILURE|ERROR)!'
      - '^(?:\[ERROR\] )?(?P<test>(?:(?P<suite>[\w.$]+)\.)?(?P<method>\w[^.(\[{]*?))(?P<case>[(\[{].*?)? (?:--)? ?Time elapsed: .*<<< (?:FAILURE|ERROR)!'
    unless: 'Tests run: \d'
    context:
      - {after: '^(?P<message>[\w.$]+(?::.*)?)$', within: 1}
      - {after: '^(?P<detail>\s*[^\s\[].*)', all: true, within: 8, until: '^\s+at |^\[|<<< '}
      - &test-frame
        after: '^\s+at (?!org\.(?:junit|testng)|junit\.)\S+\((?P<file>\w*(?:Test|IT|Spec)\w*\.\w+):(?P<line>\d+)\)'
        within: 40
        until: '^\[|<<< | FAILED$|^\d+\) '
    block: {until: '^\[(?:INFO|ERROR|WARNING)\]|<<< |^Running |^Results ?:', within: 400}
    signature: &signature "{suite}\n{test}\n{case}\n{message}\n{detail}"
    advice: &advice Run the test locally.
    command: &maven-test ['mvn test -Dtest={suite}#{method}', 'mvn test -Dtest=*#{method}']
    examples:
      - log: |
          [ERROR] shop.CartTest.total -- Time elapsed: 0.004 s <<< FAILURE!
          java.lang.AssertionError: expected:<100> but was:<90>
              at shop.CartTest.total(CartTest.java:9)
        captures: {test: shop.CartTest.total, file: CartTest.java, line: 9}
      - log: 'total(shop.CartTest)  Time elapsed: 0.004 sec  <<< ERROR!'
        captures: {test: total, suite: shop.CartTest}

  - id: surefire.failed
    title: *titles
    category: test
    match:
      - '^\[ERROR\]   (?:Run \d+: )?(?:[\w$]+>)?(?P<test>(?P<suite>[A-Z][\w$]*)\.(?P<method>[\w$]+))(?P<case>[(\[]\S*)?(?::(?P<line>\d+))?(?:->\S+)?(?: (?:» )?(?P<message>.+))?$'
      - '^(?:Failed tests: )?  (?:[\w$]+>)?(?P<test>(?P<suite>[\w$]*Test\w*)\.(?P<method>[\w$]+)):(?P<line>\d+)(?:->\S+)?(?: (?:» )?(?P<message>.+))?$'
      - '^(?:Failed tests: )?  (?P<test>(?P<method>[\w$]+))(?P<case>\[.*\])?\((?P<suite>(?:[a-z]\w*\.)+[\w$]*Test\w*)\)(?:: (?P<message>.+))?$'
    signature: *signature
    advice: *advice
    command: *maven-test
    examples:
      - log: '[ERROR]   CartTest.total:9 expected:<100> but was:<90>'
        captures: {test: CartTest.total, line: 9, message: 'expected:<100> but was:<90>'}
      - '  CartTest.tax:14 » Arithmetic / by zero'
      - 'Failed tests:   total(shop.CartTest): expected:<100> but was:<90>'

  - id: surefire.flake
    title: '{test} passed when retried'
    category: test
    rank: retried
    match: '^(?:\[INFO\] )?  Run \d+: PASS$'
    context:
      - {before: '^(?:\[WARNING\] )?(?P<test>[\w$]+(?:\.[\w$]+)+)(?:[(\[].*)?$', within: 40, presence: required}
      - {before: '(?:Flakes|Flaked tests):$', within: 400, until: '(?:Failures|Errors|Results) ?:$', presence: required}
    examples:
      - log: "[WARNING] Flakes:\n[WARNING] shop.CartTest.total\n[ERROR]   Run 1: CartTest.total:9 late\n[INFO]   Run 2: PASS"
        captures: {test: shop.CartTest.total}
    counter-examples:
      - "[ERROR] Failures:\n[ERROR] shop.CartTest.total\n[INFO]   Run 1: PASS"

  # Failures and errors are counted apart, so `failures` is only the least that failed.
  - id: surefire.summary
    title: ['{failures} tests failed', Tests failed]
    category: test
    rank: roll-up
    match:
      - '^(?:\[ERROR\] )?Tests run: \d+, Failures: (?:0, Errors: )?(?P<failures>[1-9]\d*), (?:Errors: \d+, )?Skipped: \d+(?:, Flakes: \d+)?$'
      - 'Tests run: \d+, .*<<< (?:FAILURE|ERROR)!'
      - '^\[ERROR\] (?:Failures|Errors|Failed tests|Tests in error):$'
      - '^(?:Failed tests|Tests in error):$'
      - '^Tests run: \d+,  Failures: (?P<failures>\d+)$'
      - '^FAILURES!!!$'
      - '^Total tests run: \d+, (?:Passes: \d+, )?Failures: (?P<failures>[1-9]\d*)'
    examples:
      - log: '[ERROR] Tests run: 3, Failures: 0, Errors: 2, Skipped: 0'
        captures: {failures: 2}

  - id: surefire.all-passed
    title: A test class that passed
    rank: noise
    match: 'Tests run: \d+, Failures: 0, Errors: 0,'
    examples: ['[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in shop.ErrorTest']

  - id: surefire.fork-died
    title: ['The test JVM died in {suite}', The test JVM died]
    category: crash
    rank: symptom
    explained-by: [crash, memory]
    generic: true
    match:
      - '^\[ERROR\] (?:Failed to execute goal .*|ExecutionException )?The forked VM terminated without properly saying goodbye'
      - '^\[ERROR\] Failed to execute goal .*There was a timeout (?:or other error )?in the fork'
      - "^> Process 'Gradle Test Executor \\d+' finished with non-zero exit value"
    context:
      - {after: '^\[ERROR\] (?P<suite>(?:[a-z]\w*\.)+[A-Z]\w*)$'}
    signature: '{suite}'
    advice: Look for `System.exit`, a hang, a native crash or a lack of memory in the last test that started.
    examples: ['[ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?']

  - id: gradle.test-failed
    title: *titles
    category: test
    match:
      - '^  +Test (?P<test>\S.*?) FAILED(?: \([\dms. ]+\))?$'
      - '^(?:Gradle (?:Test Run \S+|suite) > Gradle (?:Test Executor \d+|test) > )?(?P<test>(?P<suite>[\w.$]+)[^>]* > (?:.* > )?(?:(?P<method>\w+)(?:[(\[].*)?|.+?)) ?FAILED$'
      - '^(?P<test>(?P<suite>(?:[a-z]\w*\.)*[A-Z]\w*)\.\w[^>]*?) FAILED$'  # Kotlin Multiplatform
    context:
      - {after: '^\s+(?P<message>\S.*?)(?: at (?P<file>\w+\.\w+):(?P<line>\d+))?$', within: 1}
      - {after: '^    \s*(?P<detail>\S.*?)(?: at \w+\.\w+:\d+)?$', all: true, within: 8, until: '^\s+at |^\S'}
      - *test-frame
    block: {until: '^\S', within: 400}
    advice: *advice
    command: ['./gradlew test --tests {suite}.{method}', './gradlew test --tests {suite}']
    examples:
      - log: "CartTest > total() FAILED\n    org.opentest4j.AssertionFailedError at CartTest.java:9"
        captures: {test: CartTest > total(), method: total, file: CartTest.java, line: 9}
      - 'shop.TaxTest.rounds[jvm] FAILED'
    counter-examples: ['> Task :shop:test FAILED']

  - id: junit.failed
    title: *titles
    category: test
    match:
      - '^\d+\) (?P<test>\w+(?:\[.*\])?)\((?P<suite>[\w.$]*Test\w*)\)$'
      - '^\s*(?:\[junit\] )?Testcase: (?P<test>\w+(?:\[.*\])?)\((?P<suite>[\w.$]+)\):\s+(?:FAILED|Caused an ERROR)'
      - "^\\s+MethodSource \\[className = '(?P<suite>[^']+)', methodName = '(?P<test>[^']+)'"
      - '^FAILED: (?P<test>(?:[a-z]\w*\.)+[A-Z]\w*\.\w+|test[A-Z]\w*)(?P<case>\(.*\))?$'
    context:
      - {after: '^\s*(?:\[junit\] |=> )?(?P<message>\S.*)', within: 1}
      - *test-frame
    block: {until: '^\d+\) |^$|Testcase: |^  JUnit ', within: 200}
    signature: *signature
    advice: *advice
    examples:
      - log: "1) total(shop.CartTest)\njava.lang.AssertionError: expected:<100> but was:<90>"
        captures: {test: total, suite: shop.CartTest}
      - "    [junit] Testcase: total(shop.CartTest):\tFAILED"
      - "    MethodSource [className = 'shop.CartTest', methodName = 'total', methodParameterTypes = '']"
      - 'FAILED: shop.CartTest.total'
