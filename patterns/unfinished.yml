# What leaves it open whether all the work was done. A passing log would settle that, but `gate` has none.
patterns:
  - id: go.no-closing-word
    title: A package's tests exited without saying that they had ended
    rank: note
    advice: A test of {unfinished} may have called `os.Exit`.
    match: '^FAIL\s+(?P<unfinished>\S+)\s+[\d.]+s$'
    context: [{before: '^FAIL$', within: 3, until: '^(?:ok|FAIL)\s+\S', presence: forbidden}]
    examples: ["--- FAIL: TestTill (0.00s)\nFAIL\texample.com/shop/till\t0.004s"]
    counter-examples: ["--- FAIL: TestTill (0.00s)\nFAIL\nexit status 1\nFAIL\texample.com/shop/till\t0.004s"]

  - id: maven.phases-after-test
    title: Maven was asked for a phase that comes after the tests
    rank: note
    match: '(?:^|[ /])mvnw? (?:\S+ )*?(?P<unfinished>package|integration-test|verify|install|deploy|site)(?: |$)'
    advice: A failed test keeps Maven from {unfinished}. Gate `mvn test`, and run the rest with `-DskipTests`.
    examples: [mvn -B clean verify]
    counter-examples: [./mvnw -B clean test]

  - id: gradle.tasks-beside-test
    title: Gradle was asked for more than the tests
    rank: note
    match: '(?:^|[ /])gradlew? (?!.*--continue)(?:\S+ )*?(?P<unfinished>build|check)(?: |$)'
    advice: A failed test keeps Gradle from the rest of {unfinished}. Add `--continue`.
    examples: [./gradlew check]
    counter-examples: [./gradlew --continue check, ./gradlew test]

  - id: python.sessions
    title: A task runner whose later commands cannot be seen
    rank: note
    match: '^(?:\S*/|\S+ (?:-m|run) |uvx )?(?P<unfinished>tox|nox)(?: |$)'
    advice: '{unfinished} skips its later commands after a failure. Put `triagebot gate --` before the test command in its file.'
    examples: [tox -e py, python -m nox]
    counter-examples: [pytest tests/tox]

  - id: pytest.said-after-log  # it would pass for the end of the last record
    title: A plugin's complaint, right after the last failed test's captured log
    rank: note
    match: '^=+ (?:short test summary info|\d+ failed.*) =+$'
    context:
      - before: '^(?!(?:[A-Z]+ +\S+:\S+:\d+ |[\w.]*(?:Error|Exception)\b|[-=_]{3}|\s))(?P<unfinished>(?i:.*(?:error|fail|fatal|leak)).*)'
        within: 1
        presence: required
        shared: true
      - {before: '^(?:DEBUG|INFO|WARNING|ERROR|CRITICAL) +\S+:\S+:\d+ ', within: 4, until: '^[-=_]{3}|^\s+\S', presence: required, shared: true}
    advice: A plugin may have failed the run, saying {unfinished}.
    examples: ["INFO     shop:till.py:7 opened\nERROR: 3 connections were left open\n==== short test summary info ===="]
    counter-examples: ["ERROR    shop:till.py:7 the till failed\n==== short test summary info ===="]

  - id: pytest.said-after-report  # it would pass for the end of that report
    title: A plugin's complaint, right after the last failed test's report
    rank: note
    match: ['^\S+\.py:\d+: \w*(?:Error|Exception|Failed)$', '^E   ']
    context:
      - after: '^(?!\S+:\d+: )(?P<unfinished>(?i:.*(?:error|fail|fatal|leak)).*)'
        within: 4
        until: '^(?:[-_=!]{3}|_ |E(?: |$)|\s|>|During handling|The above exception|\w+ += |\d+ (?:failed|passed))|^\S+\.py:\d+:'
        presence: required
        shared: true
    advice: A plugin may have failed the run, saying {unfinished}.
    examples: ["tests/test_tax.py:3: AssertionError\nERROR: 3 connections were left open"]
    counter-examples: ["tests/test_tax.py:3: AssertionError\n---- Captured stdout call ----\nERROR: no rate"]
