about: The known flaky test fails, but pytest says that with exit code 1. Something else gave this one.
files:
  .github/triagebot/known.yml: |
    patterns:
      - {id: shop.sandbox, match: payment sandbox is asleep, verdict: flaky, url: "https://example.com/1", expires: <<today+30>>}
main:
  - jobs: {test: passed}
pr:
  jobs:
    test:
      script: pytest
      exit: 3
      log: |
        FAILED tests/test_tax.py::test_rate - RuntimeError: payment sandbox is asleep
        ===== 1 failed, 41 passed in 1.20s =====
expect:
  status: undecided
