about: An unknown checker fails for this change, 150 lines above the failing test of the base.
texts:
  - &tax |
    =========================== short test summary info ============================
    FAILED tests/test_tax.py::test_rate - assert 19 == 20
    ========================= 1 failed, 41 passed in 1.20s =========================
main:
  - jobs: {test: passed}
  - jobs: {test: *tax}
pr:
  jobs:
    test: "schema.graphql is out of date, run make generate\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      .\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n\
      FAILED tests/test_tax.py::test_rate - assert 19 == 20\n=== 1 failed, 41 passed in 1.20s ===\n"
expect:
  jobs: {test: [new, unknown]}
