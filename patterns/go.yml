patterns:
  - id: go.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*--- FAIL: (?P<test>\S+) \('
    context:
      - after: '^\s+(?P<file>\S+\.go):(?P<line>\d+): (?P<message>.*)'
        until: '^\S|^\s*--- '
        within: 100
        all: true
    advice: Run the test locally.
    command: go test ./... -run ^{test:regex}$
    examples:
      - log: |
          --- FAIL: TestRefund (0.00s)
              refund_test.go:31: got 12, want 15
        captures: {test: TestRefund, message: 'got 12, want 15'}

  - id: go.package-failed
    title: ['Tests of {package} failed', Tests failed]
    category: test
    rank: roll-up
    match: '^FAIL(?:\t(?P<package>\S+)\s.*)?$'
    advice: Look for `--- FAIL` in the log.
    examples: ["FAIL\texample.com/shop/billing\t0.004s"]
