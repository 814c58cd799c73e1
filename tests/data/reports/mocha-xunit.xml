<testsuite name="Mocha Tests" tests="1" failures="0" errors="1" skipped="0" timestamp="Tue, 29 Dec 2026 17:13:41 GMT" time="0.003">
<testcase classname="Cart" name="adds tax" file="/home/runner/work/shop/shop/m/cart.js" time="0.001"><failure>Expected values to be strictly equal:

12 !== 15


      + expected - actual

      -12
      +15
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

12 !== 15

    at Context.&#x3C;anonymous&#x3E; (m/cart.js:1:59)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
</testsuite>
