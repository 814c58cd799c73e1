<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="2" failures="1" errors="0" time="0.00955451">
    <testsuite name="v/cart.test.mjs" timestamp="2026-12-29T17:13:39.940Z" hostname="vm" tests="2" failures="1" errors="0" skipped="0" time="0.00955451">
        <testcase classname="v/cart.test.mjs" name="Cart &gt; adds tax" time="0.007074148">
            <failure message="expected 12 to be 15 // Object.is equality" type="AssertionError">
AssertionError: expected 12 to be 15 // Object.is equality

- Expected
+ Received

- 15
+ 12

 ❯ v/cart.test.mjs:2:55
            </failure>
        </testcase>
        <testcase classname="v/cart.test.mjs" name="Cart &gt; syncs" time="0.001123758">
        </testcase>
    </testsuite>
</testsuites>
