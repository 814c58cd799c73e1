<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="2" skipped="0" tests="6" time="0.067" timestamp="2026-12-29T17:13:36.980227+00:00" hostname="vm"><testcase classname="" name="test_ledger" time="0.000"><error message="collection failure">ImportError while importing test module '/home/runner/work/shop/shop/test_ledger.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/opt/python/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
test_ledger.py:1: in &lt;module&gt;
    import ledger
E   ModuleNotFoundError: No module named 'ledger'</error></testcase><testcase classname="test_cart" name="test_sync" time="0.001" /><testcase classname="test_cart" name="test_sync" time="0.000" /><testcase classname="test_cart" name="test_total" time="0.001" /><testcase classname="test_cart" name="test_total" time="0.000"><failure message="AssertionError: assert {'total': 12} == {'total': 15}&#10;  &#10;  Differing items:&#10;  {'total': 12} != {'total': 15}&#10;  Use -v to get more diff">def test_total():
&gt;       assert {"total": 12} == {"total": 15}
E       AssertionError: assert {'total': 12} == {'total': 15}
E         
E         Differing items:
E         {'total': 12} != {'total': 15}
E         Use -v to get more diff

test_cart.py:11: AssertionError</failure></testcase><testcase classname="test_cart" name="test_both" time="0.000" /><testcase classname="test_cart" name="test_both" time="0.000"><failure message="assert 1 == 2">db = None

    def test_both(db):
&gt;       assert 1 == 2
E       assert 1 == 2

test_cart.py:13: AssertionError</failure></testcase><testcase classname="test_cart" name="test_both" time="0.000"><error message="failed on teardown with &quot;RuntimeError: the database did not close&quot;">@pytest.fixture
    def db():
        yield
&gt;       raise RuntimeError("the database did not close")
E       RuntimeError: the database did not close

test_cart.py:6: RuntimeError</error></testcase><testcase classname="test_cart" name="test_passes" time="0.000" /></testsuite></testsuites>