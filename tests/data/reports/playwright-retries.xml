<testsuites id="" name="" tests="4" failures="1" skipped="0" errors="0" time="3.82127">
<testsuite name="cart.spec.js" timestamp="2026-12-29T17:13:42.518Z" hostname="chromium" tests="2" failures="1" skipped="0" time="0.049" errors="0">
<testcase name="syncs" classname="cart.spec.js" time="0.009">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.01">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 1
Received: 0
    at /home/runner/work/shop/shop/p/cart.spec.js:2:44]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-syncs-chromium/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="adds tax" classname="cart.spec.js" time="0.017">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-adds-tax-chromium/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.013">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: "firefox"
Received: "chromium"
    at /home/runner/work/shop/shop/p/cart.spec.js:3:54]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-adds-tax-chromium-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [chromium] › cart.spec.js:3:1 › adds tax ─────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "firefox"
    Received: "chromium"

      1 | const {test,expect}=require("@playwright/test");
      2 | test("syncs",async({},i)=>{expect(i.retry).toBe(1)});
    > 3 | test("adds tax",async({},i)=>{expect(i.project.name).toBe("firefox")});
        |                                                      ^
      4 |
        at /home/runner/work/shop/shop/p/cart.spec.js:3:54

    Error Context: ../test-results/cart-adds-tax-chromium/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "firefox"
    Received: "chromium"

      1 | const {test,expect}=require("@playwright/test");
      2 | test("syncs",async({},i)=>{expect(i.retry).toBe(1)});
    > 3 | test("adds tax",async({},i)=>{expect(i.project.name).toBe("firefox")});
        |                                                      ^
      4 |
        at /home/runner/work/shop/shop/p/cart.spec.js:3:54

    Error Context: ../test-results/cart-adds-tax-chromium-retry1/error-context.md
]]>
</failure>
</testcase>
</testsuite>
<testsuite name="cart.spec.js" timestamp="2026-12-29T17:13:42.518Z" hostname="firefox" tests="2" failures="0" skipped="0" time="0.029" errors="0">
<testcase name="syncs" classname="cart.spec.js" time="0.007">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.011">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 1
Received: 0
    at /home/runner/work/shop/shop/p/cart.spec.js:2:44]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-syncs-firefox/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="adds tax" classname="cart.spec.js" time="0.011">
</testcase>
</testsuite>
</testsuites>