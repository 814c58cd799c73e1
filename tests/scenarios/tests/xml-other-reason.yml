about: >
  The log is silent. On the base and here the JUnit report has the same test failing, but for another reason, which each dialect keeps
  past the first line, in system-out, or in a second failure element. Another message is another signature (row 13).
needs: [attachments]
main:
  - runs:
      - {workflow: phpunit-reason, jobs: {phpunit-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/phpunit-reason.base.xml}}]}}}
      - {workflow: bazel-reason, jobs: {bazel-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/bazel-reason.base.xml}}]}}}
      - {workflow: playwright-reason, jobs: {playwright-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/playwright-reason.base.xml}}]}}}
      - {workflow: nextest-reason, jobs: {nextest-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/nextest-reason.base.xml}}]}}}
      - {workflow: second-failure, jobs: {second-failure: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/second-failure.base.xml}}]}}}
      - {workflow: go-reason, jobs: {go-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/go-reason.base.xml}}]}}}
      - {workflow: jest-suite-reason, jobs: {jest-suite-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/jest-suite-reason.base.xml}}]}}}
pr:
    runs:
      - {workflow: phpunit-reason, jobs: {phpunit-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/phpunit-reason.xml}}]}}}
      - {workflow: bazel-reason, jobs: {bazel-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/bazel-reason.xml}}]}}}
      - {workflow: playwright-reason, jobs: {playwright-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/playwright-reason.xml}}]}}}
      - {workflow: nextest-reason, jobs: {nextest-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/nextest-reason.xml}}]}}}
      - {workflow: second-failure, jobs: {second-failure: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/second-failure.xml}}]}}}
      - {workflow: go-reason, jobs: {go-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/go-reason.xml}}]}}}
      - {workflow: jest-suite-reason, jobs: {jest-suite-reason: {log: "Running the suite\n", artifacts: [{name: results, files: {r.xml: reports/jest-suite-reason.xml}}]}}}
expect:
  status: [new, undecided]
  jobs:
    phpunit-reason: [new, unknown]
    bazel-reason: [new, unknown]
    playwright-reason: [new, unknown]
    nextest-reason: [new, unknown]
    second-failure: [new, unknown]
    go-reason: [new, unknown]
    jest-suite-reason: [new, unknown]
