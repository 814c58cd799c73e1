about: The job `deploy` ran on the base though the test failed there, so it is not the failure that skipped it here.
texts:
  - &rate |
    FAILED tests/test_tax.py::test_rate - assert 19 == 20
    ===== 1 failed, 41 passed in 1.20s =====
main:
  - jobs: {test: passed, deploy: passed}
  - jobs: {test: *rate, deploy: passed}
pr:
  jobs: {test: *rate, deploy: skipped}
expect:
  status: excused
