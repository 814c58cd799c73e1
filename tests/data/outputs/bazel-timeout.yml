findings:
- pattern: bazel.test-timeout
  test: //:tax
