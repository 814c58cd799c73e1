about: A quarantined failure carries nothing else through. The second proof and the conditions for green apply to it as to any excuse.
needs: [known-issues]
files:
  .github/triagebot/quarantine.yml: |
    patterns:
      - {id: quarantine.sync, tests: test_inventory, verdict: flaky, expires: <<today+30>>}
texts:
  - &alone |
    =========================== short test summary info ============================
    FAILED tests/test_sync.py::test_inventory - AssertionError: only 91 of 100
    ========================= 1 failed, 41 passed in 1.31s =========================
main:
  - jobs: {test: passed}
pr:
  jobs: {test: {log: *alone, script: pytest}}
steps:
  - expect: {status: excused}
  - change:
      push:
        jobs:
          test: |
            =========================== short test summary info ============================
            FAILED tests/test_sync.py::test_inventory - AssertionError: only 91 of 100
            FAILED tests/test_tax.py::test_rate - assert 1 == 2
            ========================= 2 failed, 41 passed in 1.31s =========================
    expect: {status: new}
  - change:
      push:
        jobs:
          test: |
            =========================== short test summary info ============================
            FAILED tests/test_sync.py::test_inventory - AssertionError: only 91 of 100
            ========================= 1 failed, 41 passed in 1.31s =========================
            2026-11-10 10:14:10 ERROR the ledger was left unbalanced
    expect: {status: [new, undecided]}
  - change:
      push:
        jobs: {test: {log: *alone, script: pytest -x}}
    expect: {status: undecided, jobs: {test: flaky likely}}
  - change:
      push:
        jobs: {test: {log: *alone, script: pytest && mypy .}}
    expect: {status: undecided, jobs: {test: flaky likely}}
