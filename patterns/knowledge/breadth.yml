# Lines on which a repository's own patterns are tried, to find those that match too much.
ordinary-lines:
  lines:
    - "Cloning into 'shop'..."
    - 'Collecting requests==2.32.3'
    - '  Downloading tax-1.4.0.tar.gz (64 kB)'
    - 'added 212 packages, and audited 213 packages in 4s'
    - '[ 42%] Building C object src/cart.c.o'
    - '[INFO] Scanning for projects...'
    - '   Compiling price v0.3.1 (/home/runner/work/shop/shop)'
    - "ok  \texample.com/shop/cart\t0.012s"
    - 'tests/test_cart.py ........ [100%]'
    - 'Run make check'
    - '2027-01-31 12:00:07 INFO the server is listening on port 8080'
    - 'Done.'

# The names are nonsense, so a pattern that matches one of these would match a real break with any name.
any-break:
  lines:
    - 'FAILED tests/test_qzx.py::test_qzx - AssertionError: assert 71 == 93'
    - 'E       assert 71 == 93'
    - '--- FAIL: TestQzx (0.00s)'
    - 'FAIL src/qzx.test.js'
    - 'test qzx::vwk ... FAILED'
    - 'not ok 71 - qzx'
    - '1 test failed'
    - 'Test qzx failed: expected 71, got 93'
    - 'Traceback (most recent call last):'
    - 'RuntimeError: qzx'
    - 'ValueError: qzx'
    - 'TypeError: qzx'
    - "KeyError: 'qzx'"
    - 'TimeoutError: qzx timed out'
    - 'Timeout: qzx'
    - 'qzx: timeout'
    - 'Exception in thread "main" java.lang.NullPointerException: qzx'
    - 'panic: qzx'
    - 'src/qzx.c:71:9: error: qzx'
    - 'error: qzx'
    - 'Error: qzx'
    - 'ERROR: qzx'
    - '[ERROR] qzx'
    - 'fatal: qzx'
    - 'qzx: not found'
    - 'Segmentation fault (core dumped)'
    - 'BUILD FAILED'
    - 'Build failed'
    - 'make: *** [Makefile:71: qzx] Error 1'
    - 'Process completed with exit code 1.'
