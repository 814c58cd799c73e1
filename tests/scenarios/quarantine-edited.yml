about: >
  A quarantine does not hold for a change to the test's own lines, its decorators included. Another test of its file may be edited.
  Where the diff does not show which test a line is in, nothing is proven.
needs: [known-issues]
files:
  .github/triagebot/quarantine.yml: |
    patterns:
      - {id: quarantine.sync, tests: test_inventory, verdict: flaky, expires: <<today+30>>}
main:
  - jobs: {other: passed, imports: passed, body: passed, nested: passed, cases: passed, unseen: passed}
pr:
  diff:
    tests/test_other.py: |2
       def test_inventory():
           assert sync()

       def test_shelf():
      -    assert count() == 1
      +    assert count() == 2
    tests/test_imports.py: |2
      +import os
       def test_inventory():
           assert sync()
    tests/test_body.py: |2
       def test_inventory():
      -    restock()
           assert sync()
    tests/test_nested.py: |2
       def test_inventory():
           def on_done():
               pass
      +    restock()
    tests/test_cases.py: |2
       @pytest.mark.parametrize("size", [
           1,
      +    2,
       ])
       def test_inventory(size):
    tests/test_unseen.py: |2
               fill()
      +        restock()
               count()
  jobs:
    other: |
      =========================== short test summary info ============================
      FAILED tests/test_other.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    imports: |
      =========================== short test summary info ============================
      FAILED tests/test_imports.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    body: |
      =========================== short test summary info ============================
      FAILED tests/test_body.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    nested: |
      =========================== short test summary info ============================
      FAILED tests/test_nested.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    cases: |
      =========================== short test summary info ============================
      FAILED tests/test_cases.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
    unseen: |
      =========================== short test summary info ============================
      FAILED tests/test_unseen.py::test_inventory - AssertionError: only 91 of 100
      ========================= 1 failed, 41 passed in 1.31s =========================
expect:
  jobs: {other: flaky likely, imports: flaky likely, body: new, nested: new, cases: new, unseen: unknown}
