about: The base passed, but only by retrying this test, which failed there in the same way.
main:
  - jobs:
      test:
        result: passed
        log: |2
            1) [chromium] › tests/pay.spec.ts:5:5 › customer can pay ─────────────────

              Error: the till is busy

                  at /home/runner/work/shop/shop/tests/pay.spec.ts:19:52

            1 flaky
              [chromium] › tests/pay.spec.ts:5:5 › customer can pay ──────────────────
            23 passed (1.2m)
pr:
  jobs:
    test: |2
        1) [chromium] › tests/pay.spec.ts:5:5 › customer can pay ─────────────────

          Error: the till is busy

              at /home/runner/work/shop/shop/tests/pay.spec.ts:19:52

        1 failed
          [chromium] › tests/pay.spec.ts:5:5 › customer can pay ──────────────────
        23 passed (1.2m)
expect:
  jobs: {test: flaky likely}
