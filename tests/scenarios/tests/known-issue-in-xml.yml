about: >
  dotnet/dnceng#3992. Row 11. The known issue's text is only in the JUnit report, in the message or in the stack. Gradle's console
  (`gradle`) names the test and the exception's class, but not its message.
needs: [attachments, known-issues]
files:
  .github/triagebot/known.yml: |
    patterns:
      - {id: shop.sandbox, match: payment sandbox is asleep, verdict: flaky, url: "https://example.com/1", expires: <<today+30>>}
main:
  - jobs: {gradle: passed}
    runs: [{workflow: A, jobs: {message: passed}}, {workflow: B, jobs: {stack: passed}}]
pr:
  jobs:
    gradle:
      log: |
        > Task :test FAILED

        PayTest > charges FAILED
            java.lang.IllegalStateException at PayTest.java:20

        2 tests completed, 1 failed

        FAILURE: Build failed with an exception.

        * What went wrong:
        Execution failed for task ':test'.
        > There were failing tests. See the report at: file:///home/runner/work/shop/shop/build/reports/tests/test/index.html

        BUILD FAILED in 9s
      artifacts: [{name: results-g, files: {TEST-shop.PayTest.xml: reports/known-in-xml.xml}}]
  runs:
    - workflow: A
      jobs: {message: {log: "Running the suite\n", artifacts: [{name: results-m, files: {TEST-shop.PayTest.xml: reports/known-in-xml.xml}}]}}
    - workflow: B
      jobs: {stack: {log: "Running the suite\n", artifacts: [{name: results-s, files: {TEST-shop.PayTest.xml: reports/known-in-xml-stack.xml}}]}}
expect:
  jobs: {gradle: flaky likely, message: flaky likely, stack: flaky likely}
