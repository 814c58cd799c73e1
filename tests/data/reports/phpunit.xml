<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="CartTest" file="/home/runner/work/shop/shop/CartTest.php" tests="2" assertions="1" errors="1" warnings="0" failures="1" skipped="0" time="0.003046">
    <testsuite name="CartTest::testTax" tests="1" assertions="1" errors="0" warnings="0" failures="1" skipped="0" time="0.002796">
      <testcase name="testTax with data set &quot;low&quot;" class="CartTest" classname="CartTest" file="/home/runner/work/shop/shop/CartTest.php" line="4" assertions="1" time="0.002796">
        <failure type="PHPUnit\Framework\ExpectationFailedException">CartTest::testTax with data set "low" (12)
Failed asserting that 12 is identical to 15.

/home/runner/work/shop/shop/CartTest.php:4</failure>
      </testcase>
    </testsuite>
    <testcase name="testOwner" class="CartTest" classname="CartTest" file="/home/runner/work/shop/shop/CartTest.php" line="6" assertions="0" time="0.000250">
      <error type="RuntimeException">CartTest::testOwner
RuntimeException: the cart has no owner

/home/runner/work/shop/shop/CartTest.php:6</error>
    </testcase>
  </testsuite>
</testsuites>
