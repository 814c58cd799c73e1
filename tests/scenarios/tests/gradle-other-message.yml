about: >
  Gradle's console gives only the exception's class. The uploaded JUnit reports show that the test fails here with another message than
  on the base, which is another signature (row 13).
needs: [attachments]
texts:
  - &gradle |
    > Task :test FAILED

    PayTest > charges FAILED
        java.lang.IllegalStateException at PayTest.java:20

    2 tests completed, 1 failed

    BUILD FAILED in 9s
main:
  - jobs: {test: {log: *gradle, artifacts: [{name: results, files: {TEST-shop.PayTest.xml: reports/known-in-xml.xml}}]}}
pr:
  jobs: {test: {log: *gradle, artifacts: [{name: results, files: {TEST-shop.PayTest.xml: reports/gradle-other-message.xml}}]}}
expect:
  jobs: {test: [new, unknown, upstream suspected]}
