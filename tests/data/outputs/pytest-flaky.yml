findings:
- pattern: pytest.report
  test: test_never
  message: assert 1 == 2
not_run: []
retried_tests:
- test_webhook
