<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="2" failures="1" errors="0" time="1.396">
  <testsuite name="Cart" errors="0" failures="1" skipped="0" timestamp="2026-12-25T09:44:48" time="1.308" tests="2">
    <testcase classname="Cart starts empty" name="Cart starts empty" time="0.007">
    </testcase>
    <testcase classname="Cart adds tax" name="Cart adds tax" time="0.008">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 15
Received: 12
    at Object.toBe (/home/runner/work/shop/shop/cart.test.js:3:39)
    at Promise.then.completed (/home/runner/work/shop/shop/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/shop/shop/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/run.js:121:9)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
  </testsuite>
</testsuites>