about: >
  A test that moved between jobs numbered from 1 fails upstream. A version is never taken for a shard: not one with a dot,
  nor numbers that do not count up from 0 or 1, nor 1 and 2 when the test fails in both, since it then runs in both.
texts:
  - &moved |
    --- FAIL: TestMoved (0.00s)
        moved_test.go:31: got 12, want 15
    FAIL	example.com/shop/moved	0.004s
  - &minor |
    --- FAIL: TestMinor (0.00s)
        minor_test.go:31: got 12, want 15
    FAIL	example.com/shop/minor	0.004s
  - &major |
    --- FAIL: TestMajor (0.00s)
        major_test.go:31: got 12, want 15
    FAIL	example.com/shop/major	0.004s
  - &next |
    --- FAIL: TestNext (0.00s)
        next_test.go:31: got 12, want 15
    FAIL	example.com/shop/next	0.004s
  - &dotted |
    --- FAIL: TestDotted (0.00s)
        dotted_test.go:31: got 12, want 15
    FAIL	example.com/shop/dotted	0.004s
  - &both |
    --- FAIL: TestBoth (0.00s)
        both_test.go:31: got 12, want 15
    FAIL	example.com/shop/both	0.004s
  - &named |
    --- FAIL: TestNamed (0.00s)
        named_test.go:31: got 12, want 15
    FAIL	example.com/shop/named	0.004s
main:
  - jobs:
      api (3.11, 1): *moved
      api (3.11, 2): passed
      web (3.11, 1): *minor
      web (3.12, 1): passed
      node (18): *major
      node (20): passed
      java (8): *next
      java (9): passed
      lib (1.1): *dotted
      lib (1.2): passed
      orm (1): *both
      orm (2): passed
      split 1.2: *named
      split 1.3: passed
pr:
  jobs:
    api (3.11, 1): passed
    api (3.11, 2): *moved
    web (3.11, 1): passed
    web (3.12, 1): *minor
    node (18): passed
    node (20): *major
    java (8): passed
    java (9): *next
    lib (1.1): passed
    lib (1.2): *dotted
    orm (1): *both
    orm (2): *both
    split 1.2: passed
    split 1.3: *named
expect:
  jobs:
    api (3.11, 2): upstream
    web (3.12, 1): new
    node (20): new
    java (9): new
    lib (1.2): new
    orm (2): new
    split 1.3: new
