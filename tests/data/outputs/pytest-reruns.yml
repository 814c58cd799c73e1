findings:
- pattern: pytest.failed
  test: retry/test_retry.py::test_never
  message: assert 1 == 2
not_run: []
retried_tests:
- retry/test_retry.py::test_webhook
