# JUnit and TestNG, as Surefire, Failsafe, Gradle, Ant and JUnit's own runners report them.
patterns:
  - id: surefire.report
    <<: &report
      title: &titles ['{suite}.{test} failed: {message}', '{test} failed: {message}', '{test} failed']
      category: test
      identity: &identity ['{suite}.{test}', '{test}']
      block:
        until: &report-ends
          - '^\[(?:INFO|ERROR|WARNING)\]|<<< |^Running |^Results ?:|^Tests run: '
          - '^(?:[\d-]{10}[ T])?\d\d:\d\d:\d\d\S* .*\b(?:DEBUG|INFO|WARN|ERROR)\b'  # a logger, as the JVM shuts down
        within: 400
      advice: &advice Run the test locally.
      command: &maven-test ['mvn test -Dtest={suite}#{method}', 'mvn test -Dtest=*#{method}']
    match:
      - '^(?:(?:\d+ |\[\w+\] )?\[ERROR\] |Error:  )?+(?P<test>(?P<method>[\w$]+).*?|[^\w\s\[].*?)\((?P<suite>(?:\w+\.)+[A-Z][\w$]*|\w*Test\w*)\) +Time elapsed: .*<<< (?:FAILURE|ERROR)!'
      - '^(?:(?:\d+ |\[\w+\] )?\[ERROR\] |Error:  )?+(?P<suite>(?:[a-z]\w*\.)*(?:[A-Z][\w$]*|[a-z]\w*Test\w*))\.(?P<test>(?P<method>[\w$]+).*?) (?:--)? ?Time elapsed: .*<<< (?:FAILURE|ERROR)!'
    unless: '^(?:(?:\d+ |\[\w+\] )?\[ERROR\] |Error:  )?+([\w.$]+)\(\1\)'
    context:
      # A message of several lines starts below the exception's class.
      - &thrown {after: '^(?![\w.$]+:$)\s*(?P<message>\S.*)', until: ['^\s+at \S+ ?\(', '^\[[A-Z]+\]|<<< |^Running |^Results ?:'], within: 3}
      - &explanation {after: '^(?!\s+at \S+ ?\(|\s*\.\.\. \d+ |[\w$]+\.[\w.$]+$)(?P<detail>.+)', all: true, within: 400, until: *report-ends}
      - &test-frame
        after: '^(?:\s*\[\w+\])?\s+(?:at )?(?!(?:app//)?(?:org\.junit|org\.testng|junit)\.)\S+\((?P<file>\w*(?:Test|IT|Spec)\w*\.\w+):(?P<line>\d+)\)'
        within: 40
        until: &next-test '^\[[A-Z]+\]|<<< | FAILED$|^\d+\) |^FAILED|Testcase: |Source \[className'
      - &own-frame
        after: '^(?:\s*\[\w+\])?\s+(?:at )?(?!(?:app//)?(?:org\.(?:junit|testng|hamcrest|assertj|mockito)|junit|javax?|jdk|sun|kotlin)\.)\S+\((?P<file>\w+\.\w+):(?P<line>\d+)\)'
        within: 10
        until: *next-test
    examples:
      - log: |
          [ERROR] shop.CartTest.adds(int)[2] -- Time elapsed: 0.004 s <<< FAILURE!
          java.lang.AssertionError: expected:<100> but was:<90>
              at shop.CartTest.adds(CartTest.java:9)
        captures: {suite: shop.CartTest, test: 'adds(int)[2]', method: adds, file: CartTest.java, line: 9}
      - log: "total(shop.CartTest)  Time elapsed: 0.004 sec  <<< ERROR!\nshop.NoRate\n\tat shop.Cart.total(Cart.java:4)\nCaused by: java.io.IOException: gone"
        captures: {test: total, suite: shop.CartTest, detail: 'Caused by: java.io.IOException: gone', file: Cart.java}
      - log: "[ERROR] shop.CartTest.total -- Time elapsed: 0.1 s <<< FAILURE!\njava.lang.AssertionError:\n\nExpected: is <100>"
        captures: {message: 'Expected: is <100>'}
      - log: '[ERROR] adds the tax(shop.CartTest)  Time elapsed: 0.004 s  <<< ERROR!'
        captures: {test: adds the tax}

  # With JUnit 5, version 2 names the class only above its first failure.
  - id: surefire.method-report
    <<: *report
    match: '^(?:(?:\d+ |\[\w+\] )?\[ERROR\] |Error:  )?+(?P<test>(?P<method>[\w$]+)(?:(?::? |[({\[]).*?)?|\[\d+\] .*?) (?:--)? ?Time elapsed: .*<<< (?:FAILURE|ERROR)!'
    unless: ['Tests run: \d', '\((?:(?:\w+\.)+[A-Z][\w$]*|\w*Test\w*)\) +Time elapsed: ']
    context:
      - {before: '<<< (?:FAILURE|ERROR)! --? in (?P<suite>.+)', until: '^(?:\[INFO\] )?Running ', within: 400, shared: true}
      - *thrown
      - *explanation
      - *test-frame
      - *own-frame
    examples:
      - log: |
          [ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! - in shop.CartTest
          [ERROR] adds{int}[1]  Time elapsed: 0.043 s  <<< FAILURE!
        captures: {suite: shop.CartTest, test: 'adds{int}[1]'}

  - id: surefire.class-report
    <<: *report
    title: &plain-titles ['{test} failed: {message}', '{test} failed']
    command: mvn test -Dtest={test}
    match: '^(?:(?:\d+ |\[\w+\] )?\[ERROR\] |Error:  )?+(?P<test>(?:[a-z]\w*\.)+[A-Z][\w$]*)(?:\((?P=test)\))? (?:--)? ?Time elapsed: .*<<< (?:FAILURE|ERROR)!'
    context: [*thrown, *explanation, *test-frame, *own-frame]
    examples:
      - log: "[ERROR] shop.StoreTest -- Time elapsed: 0.002 s <<< ERROR!\njava.lang.IllegalStateException: store is shut"
        captures: {test: shop.StoreTest}

  # Up to version 2.12, the closing list may be all that names a test.
  - id: surefire.failed
    title: *titles
    category: test
    match:
      - '^(?:Failed tests: )?  (?P<test>(?P<method>[\w$]+)(?:\[.*\])?)\((?P<suite>(?:[a-z]\w*\.)+[\w$]*Test\w*)\)(?:: ?(?P<message>.*))?$'
      - '^(?:Failed tests: )?  (?P<test>(?P<method>[\w$]+)(?:\[.*\])?)\((?P<suite>(?:[a-z]\w*\.)+[A-Z][\w$]*)\): (?P<message>.+)'
    identity: *identity
    advice: *advice
    command: *maven-test
    examples:
      - log: 'Failed tests:   total(shop.CartTest): expected:<100> but was:<90>'
        captures: {test: total, suite: shop.CartTest}
      - '  total(shop.CartTest)'

  # Later lists drop a test's parameters, and may name the method that threw in place of the test. So they count only
  # where no report was found. `detail`, not `message`, so that the report is the one shown.
  - id: surefire.listed
    title: ['{suite}.{test} failed: {detail}', '{suite}.{test} failed']
    category: test
    rank: symptom
    explained-by: test
    match:
      - '^\[ERROR\]   (?:[\w$]+>)?(?P<suite>[A-Z][\w$]*)\.(?P<test>(?P<method>[\w$]+)(?:[(\[]\S*|[\w ]*?(?=:\d))?)(?::(?P<line>\d+))?(?:->\S+)?(?: » \w+| (?:» )?(?P<detail>.+))?$'
      - '^(?:Failed tests: )?  (?:[\w$]+>)?(?P<suite>[\w$]*Test\w*)\.(?P<test>(?P<method>[\w$]+)):(?P<line>\d+)(?:->\S+)?(?: » \w+| (?:» )?(?P<detail>.+))?$'
    identity: *identity
    advice: *advice
    command: *maven-test
    examples:
      - log: '[ERROR]   CartTest.total:9 expected:<100> but was:<90>'
        captures: {suite: CartTest, test: total, line: 9, detail: 'expected:<100> but was:<90>'}
      - '  CartTest.tax:14 » Arithmetic / by zero'

  # Without its heading, such a line could be anything.
  - id: surefire.listed-plainly
    title: ['{test} failed: {detail}', '{test} failed']
    category: test
    rank: symptom
    explained-by: test
    match:
      - '^  (?=(?:[\w$]+>)?(?P<suite>[A-Z][\w$]*)\.(?P<test>(?P<method>[\w$]+)(?:\[.*?\])?)(?::(?P<line>\d+))?(?:->\S+)?(?: (?:» )?(?P<detail>.+))?$).*(?:Test|Spec|IT\.|\.test|expected| » )'
      - '^  (?P<test>(?P<method>[\w$]+)(?:\[.*\])?)\((?P<suite>(?:org|com|net|edu)\.[\w.$]+)\)$'
      - '^  (?P<test>(?:[a-z]\w*\.)+[\w$]*Test\w*)(?:: (?P<detail>.+))?$'
    context: [{before: '^(?:Failed tests|Tests in error):', until: '^Tests run: |^Flaked tests:', within: 400, presence: required, shared: true}]
    identity: *identity
    advice: *advice
    command: *maven-test
    examples:
      - {log: "Tests in error:\n  CartIT.opens » NullPointer", captures: {suite: CartIT, test: opens}}
      - "Failed tests:\n  total(org.shop.CartSpec)"
      - "Tests in error:\n  shop.StoreTest: the store is shut"

  # Only a test that failed every run is listed under this heading.
  - id: surefire.listed-runs
    title: '{suite}.{test} failed: {detail}'
    category: test
    rank: symptom
    explained-by: test
    match: '^(?:\[ERROR\] )?  Run 1: (?!PASS$)(?P<detail>.+)'
    context:
      - {before: '^(?:\[ERROR\] )?(?P<suite>(?:[a-z]\w*\.)*[A-Z][\w$]*)\.(?P<test>(?P<method>[\w$]+).*?)(?:\((?P=suite)\))?$', within: 1, presence: required}
      - {before: '(?:Failures|Errors|Failed tests|Tests in error):$', until: '(?:Flakes|Flaked tests):$', within: 400, presence: required, shared: true}
    identity: *identity
    advice: *advice
    command: *maven-test
    examples: ["[ERROR] Failures:\n[ERROR] shop.CartTest.total\n[ERROR]   Run 1: CartTest.total:12 no rate"]
    counter-examples: ["[WARNING] Flakes:\nshop.CartTest.total\n[ERROR]   Run 1: CartTest.total:12 no rate"]

  - id: surefire.flake
    title: '{test} passed when retried'
    category: test
    rank: retried
    identity: *identity
    match: '^(?:\[INFO\] )?  Run \d+: PASS$'
    context:
      - {before: '^(?:\[WARNING\] )?(?P<suite>(?:[a-z]\w*\.)*[A-Z][\w$]*)\.(?P<test>[\w$].*?)(?:\((?P=suite)\))?$', within: 40, presence: required}
      - {before: '(?:Flakes|Flaked tests):$', within: 400, until: '(?:Failures|Errors|Results) ?:$', presence: required}
    examples:
      - log: "[WARNING] Flakes:\n[WARNING] shop.CartTest.total\n[ERROR]   Run 1: CartTest.total:9 late\n[INFO]   Run 2: PASS"
        captures: {suite: shop.CartTest, test: total}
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
      - '^(?:\[ERROR\] )?  Run \d+: (?!PASS$)'
      - '^\[ERROR\] (?:[a-z]\w*\.)+[A-Z][\w$]*\.[\w$]+(?:[(\[].*[)\]])?$'
      - '^FAILURES!!!$'
      - '^(?:\s*\[\w+\] )?\[ +(?P<failures>[1-9]\d*) tests failed +\]$'
      - '^(?:\s*\[\w+\] )?Failures \(\d+\):$'
      - '^\s*\[junit\] Tests run: \d+, Failures: (?:0, Errors: )?[1-9]'
      - '^Total tests run: \d+, (?:Passes: \d+, )?Failures: (?P<failures>[1-9]\d*)'
    examples:
      - log: '[ERROR] Tests run: 3, Failures: 0, Errors: 2, Skipped: 0'
        captures: {failures: 2}

  - id: surefire.all-passed
    title: A test class that passed
    rank: noise
    match: ['Tests run: \d+, Failures: 0, Errors: 0,.* Time elapsed', '\[ +0 (?:containers|tests) (?:failed|aborted) +\]$']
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
    title: *plain-titles
    category: test
    match:
      - '^  +Test (?P<test>\S.*?) FAILED(?: \([\dms. ]+\))?$'
      - '^(?P<suite>[\w.$]+) > \[.*\] > (?P<test>(?P<case>(?P<method>\w+)\[.*\])) FAILED$'  # JUnit 4's parameters, told twice
      - '^(?:Gradle (?:Test Run \S+|suite) > Gradle (?:Test Executor \d+|test) > )?(?P<test>(?:(?P<suite>[\w.$]+)|["''#@(])[^>]* > (?:.* > )?(?:(?P<method>\w+)(?:[(\[].*)?|.+?)) ?FAILED$'
      - '^(?P<test>(?P<suite>(?:[a-z]\w*\.)*[A-Z]\w*)\.\w[^>]*?) FAILED$'  # Kotlin Multiplatform
    context:
      - {after: '^\s+(?P<message>\S.*?)(?: at (?P<file>\w+\.\w+):(?P<line>\d+))?$', within: 1}
      # By default it prints only classes and places. Those are no detail, so that the line is compared.
      - {after: '^    \s*(?!at \S+\(|\.\.\. \d+ |[\w$]+\.[\w.$]+(?: at \S+:\d+)?$)(?P<detail>\S.*)', all: true, within: 400, until: '^\S'}
      - *test-frame
      - *own-frame
      - {before: '^> Task (?P<project>:\S+):[^:\s]+(?: FAILED)?$', until: '^> Task :[^:\s]+(?: |$)|^BUILD ', within: 400, shared: true}
    identity: ['{project} > {suite} > {case}', '{suite} > {case}', '{project} > {test}', '{test}']
    block: {until: '^\S', within: 400}
    advice: *advice
    command: ['./gradlew test --tests {suite}.{method}', './gradlew test --tests {suite}']
    examples:
      - log: "CartTest > total() FAILED\n    org.opentest4j.AssertionFailedError at CartTest.java:9"
        captures: {test: CartTest > total(), method: total, file: CartTest.java, line: 9}
      - log: "> Task :cart:test FAILED\n\nCartTest > total FAILED\n    shop.NoRate: no rate\n        at shop.CartTest.total(CartTest.java:9)\n\n        Caused by:\n        java.io.IOException: gone"
        captures: {project: ':cart', detail: "shop.NoRate: no rate\nCaused by:\njava.io.IOException: gone"}
      - 'shop.TaxTest.rounds[jvm] FAILED'
    counter-examples: ['> Task :shop:test FAILED']

  - id: junit.failed
    <<: &plain-report
      title: *titles
      category: test
      identity: *identity
      advice: *advice
    match:
      - '^\d+\) (?P<test>\w+(?:\[.*\])?)\((?P<suite>[\w.$]*Test\w*)\)$'
      - '^\d+\) (?P<test>(?:[a-z]\w*\.)+[\w$]*Test\w*)$'
    context:
      - {after: '^(?P<message>\S.*)', within: 1}
      - {<<: *explanation, until: &numbered-ends '^\d+\) |^FAILURES!!!$'}
      - *test-frame
      - *own-frame
    block: {until: *numbered-ends, within: 400}
    examples:
      - log: "1) total(shop.CartTest)\njava.lang.AssertionError: expected:<100> but was:<90>"
        captures: {test: total, suite: shop.CartTest}
      - '2) shop.StoreTest'

  # JUnit 5's console launcher, alone or under an Ant task's `[name]`.
  - id: junit.launcher-failed
    <<: *plain-report
    match:
      - '^(?:\s*\[\w+\])?\s+MethodSource \[className = ''(?P<suite>[^'']+)'', methodName = ''(?P<test>[^'']+)'''
      - '^(?:\s*\[\w+\])?\s+ClassSource \[className = ''(?P<test>[^'']+)'''
    context:
      - {before: '  JUnit \w+:.*?(?:\):(?P<case>.+)|(?P<index>\[.*\]))$', within: 1}
      - {after: '^(?:\s*\[\w+\])?\s+=> (?P<message>.+)', within: 1, presence: required}
      - after: '^(?:\s*\[\w+\])?+\s*+(?!=> |\[\.\.\.\]$|\S+\((?:\S+:\d+|Native Method|Unknown Source)\)$)(?P<detail>.+)'
        until: &launcher-ends '^(?:\s*\[\w+\] )?(?:  JUnit \w+:|Test run finished)'
        within: 400
        all: true
      - *test-frame
      - *own-frame
    identity: ['{suite}.{test}[{case}]', '{suite}.{test}{index}', '{suite}.{test}', '{test}']
    block: {until: *launcher-ends, within: 400}
    examples:
      - log: |2
            JUnit Jupiter:CartTest:adds(int):[1] 7
              MethodSource [className = 'shop.CartTest', methodName = 'adds', methodParameterTypes = 'int']
              => java.lang.IllegalStateException: no cart
        captures: {suite: shop.CartTest, test: adds, case: '[1] 7'}

  # The plain theme of the test-logger plugin.
  - id: gradle.logged-test-failed
    title: *titles
    category: test
    match: '^(?P<suite>(?:[a-z]\w*\.)+[A-Z][\w$]*) (?P<test>(?P<method>\w+)[^>]*?) FAILED(?: \([\dms. ]+\))?$'
    context: [{after: '^ +(?P<message>\S.*)', within: 2, presence: required}, *test-frame, *own-frame]
    identity: *identity
    block: {until: '^\S', within: 400}
    advice: *advice
    command: './gradlew test --tests {suite}.{method}'
    examples: ["shop.TillTest opens FAILED\n\n  java.lang.AssertionError"]

  # Ant's randomized runner, which Lucene and the projects built on it use.
  - id: randomized.failed
    <<: *plain-report
    match: '^\s*(?:\[junit4\] )?(?:FAILURE|ERROR) +[\d.]+s (?:J\d+ *)?\| (?P<suite>[\w$]+)[. ](?P<test>\w+|\(suite\)).* <<<'
    context: [{after: '> Throwable #1: (?P<message>.+)', within: 2}, {after: '^\s*(?:\[junit4\] +)?> (?!\s*at |Throwable #1)(?P<detail>.+)', until: '^\s*+(?:\[junit4\] +)?+[^>]', within: 100, all: true}]
    examples: ["FAILURE 0.12s J1 | CartTests.testTotal <<< FAILURES!\n   > Throwable #1: java.lang.AssertionError"]

  - id: testng.failed
    <<: *plain-report
    match:
      - '^(?:\s*\[testng\] )?FAILED: (?:(?P<suite>(?:[a-z]\w*\.)+[A-Z][\w$]*)\.)?(?P<test>[\w$]+(?:\(.*\))?)(?: on \S+(?:\(.*\))?)?$'
      - '^(?:\s*\[testng\] )?FAILED CONFIGURATION: @\w+ (?P<test>[\w.$]+)'
    context:
      - {after: '^(?:\s*\[testng\] )?(?P<message>(?:[a-z]\w*\.)+[A-Z][\w$]*(?::.*)?)$', within: 8, until: '(?:FAILED|PASSED|SKIPPED)\b', presence: required}
      - after: &ant-explanation '^(?:\s*\[\w+\])?+\s*+(?!at \S+ ?\(|\.\.\. (?:Removed )?\d+ |[\w$]+\.[\w.$]+:?$|null$|FAILED$|Caused an ERROR$)(?P<detail>.+)'
        until: &testng-ends '^(?:\s*\[testng\] )?(?:(?:FAILED|PASSED|SKIPPED)(?: CONFIGURATION)?: |={20})'
        within: 400
        all: true
      - *test-frame
      - *own-frame
    block: {until: *testng-ends, within: 400}
    examples:
      - log: "FAILED: opens(\"/cart\")\njava.lang.AssertionError: expected [200] but found [500]"
        captures: {test: 'opens("/cart")'}
      - "   [testng] FAILED CONFIGURATION: @BeforeClass open\n   [testng] java.lang.IllegalStateException: store is shut"

  # Ant's `brief` formatter. Its `plain` one, below, names the class only at the class's start.
  - id: ant.test-failed
    <<: *plain-report
    match:
      - '^\s*(?:\[junit\] )?Testcase: (?P<test>.+?)\((?P<suite>[\w.$]+)\):\s+(?:FAILED|Caused an ERROR)$'
      - '^\s*(?:\[junit\] )?Testcase: (?P<test>[\w.$]+):\s+(?:FAILED|Caused an ERROR)$'
    context:
      - &ant-thrown
        after: '^\s*(?:\[\w+\] )?(?P<message>(?:[a-z]\w*\.)+[A-Z][\w$]*(?::.*)?)$'
        until: &ant-ends '^\s*(?:\[\w+\] )?(?:Test(?:case|suite)?: |Running |Test \S+ FAILED|Tests FAILED|Tests run: )|^(?!\s*\[)[\w.-]+:$|^BUILD '
        within: 40
      - &ant-detail {after: *ant-explanation, until: *ant-ends, within: 400, all: true}
      - *test-frame
      - *own-frame
    block: &ant-block {until: *ant-ends, within: 400}
    examples:
      - log: "    [junit] Testcase: total(shop.CartTest):\tFAILED\n    [junit] too low\n    [junit] junit.framework.AssertionFailedError: too low"
        captures: {test: total, suite: shop.CartTest, message: 'junit.framework.AssertionFailedError: too low'}
      - "    [junit] Testcase: shop.StoreTest:\tCaused an ERROR"

  - id: ant.plain-test-failed
    <<: *plain-report
    match:
      - '^\s*(?:\[junit\] )?\t(?:FAILED|Caused an ERROR)$'
      - '^\s*\[junit\] +(?:FAILED|Caused an ERROR)$'
    context:
      - {before: 'Testcase: (?P<test>.+?) took [\d.,]+ sec$', within: 1, presence: required}
      - {before: 'Testcase: (?:[a-z]\w*\.)+[A-Z][\w$]* took ', within: 1, presence: forbidden}
      - {before: 'Testsuite: (?P<suite>\S+)$', within: 400, shared: true}
      - *ant-thrown
      - *ant-detail
      - *test-frame
      - *own-frame
    block: *ant-block
    examples:
      - log: "    [junit] Testsuite: shop.CartTest\n    [junit] Testcase: total took 0.01 sec\n    [junit] \tFAILED"
        captures: {test: total, suite: shop.CartTest}

  - id: ant.plain-class-failed
    <<: *plain-report
    title: *plain-titles
    match: 'Testcase: (?P<test>(?:[a-z]\w*\.)+[A-Z][\w$]*) took [\d.,]+ sec$'
    context:
      - {after: '\s(?:FAILED|Caused an ERROR)$', within: 1, presence: required}
      - *ant-thrown
      - *ant-detail
      - *test-frame
      - *own-frame
    block: *ant-block
    examples: ["    [junit] Testcase: shop.StoreTest took 0 sec\n    [junit] \tCaused an ERROR"]

  - id: ant.launcher-test-failed
    <<: *plain-report
    match: '^\s*(?:\[junitlauncher\] )?Test: (?P<test>.+?) took \d.*? sec\(s\) FAILED(?:: (?P<message>.+))?$'
    context:
      - {before: 'Testcase: (?P<suite>\S+)$', within: 400, shared: true}
      - *ant-thrown
      - *ant-detail
      - *test-frame
      - *own-frame
    block: *ant-block
    examples: [{log: '[junitlauncher] Test: total() took 12 milli sec(s) FAILED: too low', captures: {test: total()}}]

  # All that is said where the formatter writes to a file.
  - id: ant.suite-failed
    title: 'Tests of {suite} failed'
    category: test
    rank: symptom
    explained-by: test
    generic: true
    match: '^\s*\[junit(?:launcher)?\] (?:Test|TEST) (?P<suite>[\w.$]+) FAILED'
    signature: '{suite}'
    advice: Read its report file, or add a formatter with `usefile="false"`.
    examples: ['    [junit] Test shop.CartTest FAILED']

  - id: surefire.tally
    title: Surefire's count for a module
    rank: note
    tally: true
    match: '^(?:\[(?:INFO|WARNING|ERROR)\] )?Tests run: (?P<total>\d+), Failures: (?:0, Errors: )?(?P<failures>\d+), (?:Errors: \d+, )?Skipped: (?P<left_out>\d+)(?:, Flakes: \d+)?$'
    examples:
      - {log: '[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0', captures: {total: 3, failures: 0}}
      - {log: '[ERROR] Tests run: 7, Failures: 4, Errors: 2, Skipped: 0, Flakes: 1', captures: {total: 7, failures: 4}}

  - id: surefire.fail-fast
    title: Surefire was told to stop at a failure
    rank: note
    match: '-D(?:surefire\.|failsafe\.)?skipAfterFailureCount=[1-9]'
    not-run: the tests after the last failure
    keep-going: Leave out `skipAfterFailureCount`.
    examples: ['mvn -B verify -Dsurefire.skipAfterFailureCount=1']

  - id: junit.tally
    title: The count of JUnit's or TestNG's own runner
    rank: note
    tally: true
    match:
      - '^OK \((?P<total>\d+) tests?\)$'
      - '^Tests run: (?P<total>\d+),  Failures: (?P<failures>\d+)$'
      - '\[ +(?P<total>\d+) tests found +\]$'
      - 'Total tests run: (?P<total>\d+), (?:Passes: \d+, )?Failures: (?P<failures>\d+)'
    examples: [OK (4 tests), 'Tests run: 4,  Failures: 2', '[         7 tests found           ]', 'Total tests run: 3, Failures: 3, Skips: 0']

  - id: ant.halted
    title: Ant stopped at the first class that failed
    rank: note
    match: '^\S+\.xml:\d+: Test (?P<suite>[\w.$]+) failed'
    not-run: the test classes after {suite}
    keep-going: Use `failureproperty` in place of `haltonfailure`.
    examples: ['/shop/build.xml:4: Test shop.CartTest failed']
