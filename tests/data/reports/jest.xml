<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="2" failures="1" errors="1" time="0.664">
  <testsuite name="Cart" errors="0" failures="1" skipped="0" timestamp="2026-12-29T17:13:38" time="0.381" tests="2">
    <testcase classname="Cart adds tax" name="Cart adds tax" time="0.005">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 15
Received: 12
    at Object.toBe (/home/runner/work/shop/shop/j/cart.test.js:1:55)
    at Promise.finally.completed (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/shop/shop/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/shop/shop/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/shop/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Cart adds tax" name="Cart adds tax" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="j/broken.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="j/broken.test.js" time="0">
      <error>  ● Test suite failed to run

    Cannot find module &apos;./prices&apos; from &apos;j/broken.test.js&apos;

    &gt; 1 | require(&quot;./prices&quot;)
        | ^
      2 |

      at Resolver._throwModNotFoundError (node_modules/jest-resolve/build/index.js:1031:11)
      at Object.require (j/broken.test.js:1:1)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="j/broken.test.js" time="0">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;,&quot;hint&quot;:&quot;&quot;,&quot;requireStack&quot;:[&quot;/home/runner/work/shop/shop/j/broken.test.js&quot;],&quot;siblingWithSimilarExtensionFound&quot;:false,&quot;moduleName&quot;:&quot;./prices&quot;,&quot;_originalMessage&quot;:&quot;Cannot find module &apos;./prices&apos; from &apos;j/broken.test.js&apos;&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>