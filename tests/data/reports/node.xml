<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="Cart" time="0.003056" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="vm">
		<testcase name="adds tax" time="0.001954" classname="test" failure="Expected values to be strictly equal:12 !== 15">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:12 !== 15">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

12 !== 15

    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  12 !== 15
  
      at TestContext.&lt;anonymous> (/home/runner/work/shop/shop/n.js:1:104)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
      at Array.map (&lt;anonymous>) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 12,
    expected: 15,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 1 -->
	<!-- suites 1 -->
	<!-- pass 0 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 112.684888 -->
</testsuites>
