patterns:
  - id: pytest.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:FAILED|ERROR) (?P<test>(?P<file>\S+?\.py)(?:::[^\s\[]+(?:\[.*?\])?)?)(?: - (?P<message>.+))?$'
    advice: Run the test locally.
    command: pytest {test}
    examples:
      - log: 'FAILED tests/test_tax.py::test_rate - ZeroDivisionError: division by zero'
        captures: {test: 'tests/test_tax.py::test_rate', message: 'ZeroDivisionError: division by zero'}

  - id: pytest.report
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^_+ (?:ERROR (?:at (?:setup|teardown) of|collecting) )?(?P<test>[^_ ].*?) __+$'
    context:
      - after: '^E   \s*(?P<message>\S.*)'
        within: 400
        until: &pytest-section '^(?:_+ [^_ ].* __+|==+ .* ==+)$'
        presence: required
      - after: '^(?P<file>\S+\.py):(?P<line>\d+): '
        within: 400
        until: *pytest-section
    block: {until: *pytest-section, within: 400}
    advice: Run the test locally.
    command: ['pytest {file} -k {test}']
    examples:
      - log: |
          ________________________________ test_total ________________________________

              def test_total():
          >       assert total([40, 60]) == 100
          E       assert 90 == 100

          tests/test_cart.py:14: AssertionError
          ========================= 1 failed, 3 passed in 0.12s ======================
        captures: {test: test_total, message: assert 90 == 100, file: tests/test_cart.py, line: 14}

  - id: pytest.summary
    title: '{failures} tests failed'
    category: test
    rank: roll-up
    match: '^=* ?(?P<failures>\d+) failed(?:, \d+ \w+)* in [\d.]+ ?s'
    advice: Look for FAILED in the log.
    examples: ['========= 2 failed, 40 passed in 1.31s =========']
