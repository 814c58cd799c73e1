about: >
  A quarantine excuses any failure of its test, however often it fails, from a file or an issue. It excuses no other test,
  and nothing once it has expired, which the comment then says.
needs: [known-issues]
files:
  .github/triagebot/quarantine.yml: |
    patterns:
      - {id: quarantine.sync, tests: 'tests/test_sync.py::test_inventory', verdict: flaky, expires: <<today+30>>}
      - {id: quarantine.old, tests: 'tests/test_till.py::test_open', verdict: flaky, expires: <<today-1>>}
issues:
  - by: maintainer
    labels: ["triagebot:known"]
    body: |
      ```yaml
      patterns:
        - {id: quarantine.pay, tests: ['tests/test_pay.py::test_card[eu-*]'], verdict: flaky, expires: <<today+0>>}
      ```
  - by: maintainer
    labels: ["triagebot:known"]
    body: |
      ```yaml
      patterns:
        - {id: quarantine.all, tests: 'tests/*', verdict: flaky, expires: <<today+30>>}
      ```
main:
  - jobs: {"sync {1..3}": passed, reworded: passed, eu: passed, us: passed, namesake: passed, expired: passed}
pr:
  jobs:
    "sync {1..3}": |
      =========================== short test summary info ============================
      FAILED tests/test_sync.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    reworded: |
      =========================== short test summary info ============================
      FAILED tests/test_sync.py::test_inventory[big] - KeyError: 'shelf'
      ========================= 1 failed, 41 passed in 1.31s =========================
    eu: |
      =========================== short test summary info ============================
      FAILED tests/test_pay.py::test_card[eu-visa] - assert 1 == 2
      ========================= 1 failed, 41 passed in 1.31s =========================
    us: |
      =========================== short test summary info ============================
      FAILED tests/test_pay.py::test_card[us-visa] - assert 1 == 2
      ========================= 1 failed, 41 passed in 1.31s =========================
    namesake: |
      =========================== short test summary info ============================
      FAILED tests/test_stock.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    expired: |
      =========================== short test summary info ============================
      FAILED tests/test_till.py::test_open - assert 3 == 4
      ========================= 1 failed, 41 passed in 1.31s =========================
run: post
expect:
  jobs: {sync 1: flaky likely, sync 3: flaky likely, reworded: flaky likely, eu: flaky likely, us: new, namesake: new, expired: new}
  comment: {has: [quarantine.old, expired on, every test]}
