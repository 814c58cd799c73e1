<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="5" errors="0" time="1.702932">
	<testsuite tests="6" failures="5" time="0.006000" name="example.com/shop" timestamp="2026-12-29T17:14:51Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop" name="TestTotal/tax" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal/tax&#xA;    cart_test.go:3: got 12, want 15&#xA;--- FAIL: TestTotal/tax (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestSync" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSync&#xA;    cart_test.go:4: only 91 of 100&#xA;--- FAIL: TestSync (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestTotal/tax" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal/tax&#xA;    cart_test.go:3: got 12, want 15&#xA;--- FAIL: TestTotal/tax (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestSync" time="0.000000"></testcase>
	</testsuite>
</testsuites>