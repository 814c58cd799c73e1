<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="1" tests="4" time="0.085" timestamp="2026-12-25T09:44:20.250832+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_empty" time="0.001" /><testcase classname="tests.test_cart.TestTotal" name="test_with_tax[1]" time="0.001" /><testcase classname="tests.test_cart.TestTotal" name="test_with_tax[2]" time="0.001"><failure message="AssertionError: the total of a cart that holds more than one item leaves out the tax&#10;assert (2 * 12) == 12">self = &lt;test_cart.TestTotal object at 0x7f139dce9710&gt;, count = 2

    @pytest.mark.parametrize("count", [1, 2])
    def test_with_tax(self, count):
&gt;       assert count * 12 == 12, "the total of a cart that holds more than one item leaves out the tax"
E       AssertionError: the total of a cart that holds more than one item leaves out the tax
E       assert (2 * 12) == 12

tests/test_cart.py:6: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_known" time="0.001"><skipped type="pytest.xfail" message="" /></testcase></testsuite></testsuites>