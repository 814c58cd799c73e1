about: A push on which the tests never ran is no pass. This one has failed each of the three times that it ran.
texts:
  - &rate |
    FAILED tests/test_tax.py::test_rate - assert 19 == 20
    ===== 1 failed, 41 passed in 1.20s =====
main:
  - jobs: {test: [*rate, passed]}
  - jobs: {test: passed}
pr:
  earlier:
    - jobs: {test: *rate}
    - jobs: {test: *rate}
    - jobs: {test: "shop/tax.py:1:8: F401 `os` imported but unused\n"}
  jobs: {test: *rate}
expect:
  jobs: {test: [new, unknown]}
