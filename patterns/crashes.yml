# A process that died: the bare signal, and the reports that runtimes and debuggers print.
#
# `frame` gathers a stack's lines. From them come `site`, `file`, `line` and often `test`, and the site goes into the
# signature. A `generic` crash stops being generic once its site is known.
patterns:
  - id: crash.signal
    title: ['{test} crashed with {signal}', 'A process crashed with {signal}', A process crashed]
    category: crash
    rank: symptom
    explained-by: memory
    generic: true
    match:
      - '(?:: line \d+: +\d+ |^\s*|\d\]\+? +\d* *)(?P<signal>Segmentation fault|Bus error|Illegal instruction|Floating point exception|Trace/breakpoint trap|Trace/BPT trap|Abort trap)(?:: \d+)?(?:$| +\(core dumped\)|  | [./\w-]*/)'
      - '(?:: line \d+: +\d+ |^\s*(?=\w+ +\(core))(?P<signal>Aborted)(?:$| +\(core dumped\)|  )'
      - '\bmake(?:\[\d+\])?: \*\*\* \[.*\] (?P<signal>Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted|Abort trap)'
      - '(?:[Rr]eceived|[Cc]aught|[Kk]illed (?:by|with)|[Tt]erminated (?:by|with|due to)|(?:[Ee]xited|[Ff]ailed|died) (?:with|on|from|due to)|[Ee]xited with code: null and)(?: fatal)? signal:? (?:\d+ )?[(''"]?(?P<signal>SIG(?:SEGV|ABRT|IOT|BUS|ILL|FPE|TRAP))\b'
      - '^(?:\w+\.)*(?:\w*Error|Exception): \S+ .*failed! Received signal: (?P<signal>SIG(?:SEGV|ABRT|IOT|BUS|ILL|FPE|TRAP))\b'
      - '\(signal: \d+, (?P<signal>SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP))\b'
      - ' died with <Signals\.(?P<signal>SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP)): \d+>'
      - '^signal: (?P<signal>segmentation fault|aborted|abort trap|bus error|illegal instruction)'
      - '^npm (?:ERR!|error) signal (?P<signal>SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP))$'
    context:
      - &running-test
        before:
          - '^\s*(?P<test>test\w+) \([\w.]+\) \.\.\.'
          - '^(?P<test>\S+\.py::[^\s\[]+(?:\[.*?\])?)(?: |$)'
          - '^(?:\d+: )?\[ RUN      \] (?P<test>\S+)'
          - '^test (?P<test>[\w:]+) \.\.\.'
        within: 60
        until:
          - '\.\.\. (?:ok|FAIL|ERROR|skip|ignored|expected failure|unexpected success)|^(?:ok|FAIL|ERROR)\b|^Ran \d+ test'
          - '\b(?:PASSED|FAILED|SKIPPED|XFAIL|XPASS|RERUN)\b|::\S+ ERROR\b|\[       OK \]|^==+ .* ==+$|^test result: '
    signature: '{signal} {test}'
    advice: Run it locally under a debugger or AddressSanitizer. If the job uploads a minidump, the report says where it crashed.
    examples:
      - log: './ci/test.sh: line 7:  2214 Segmentation fault      (core dumped) build/checkout'
        captures: {signal: Segmentation fault}
      - 'Aborted (core dumped)'
      - 'make: *** [Makefile:12: check] Segmentation fault (core dumped)'
      - 'error Command failed with signal "SIGSEGV".'
      - log: |
          test_tax (__main__.CartTest) ... ok
          test_refund (__main__.CartTest) ... Traceback (most recent call last):
          RuntimeError: test_cart failed! Received signal: SIGSEGV
        captures: {signal: SIGSEGV, test: test_refund}
      - "  process didn't exit successfully: `target/debug/deps/shop-1f2e` (signal: 11, SIGSEGV: invalid memory reference)"
      - "subprocess.CalledProcessError: Command '['./checkout']' died with <Signals.SIGSEGV: 11>."
      - 'signal: segmentation fault (core dumped)'
      - 'npm error signal SIGSEGV'
    counter-examples:
      - 'Segmentation fault handling is now enabled'
      - 'Aborted'
      - 'Received signal: SIGTERM'

  - id: crash.exit-code
    title: 'A process crashed with {signal} (exit code {code})'
    category: crash
    rank: symptom
    explained-by: memory
    generic: true
    match:
      - '(?:exit code|exit status|[Ee]xit Code|exited with|exited with code|Exited with code|non-zero code|return code):? \(?(?P<code>13[24569]|-(?:4|6|8|11)|322122(?:5477|5501|5620|5725|6356|6505)|-107374(?:1819|1795|1676|1571|0940|0791)|0x[cC]0000(?:005|01[dD]|094|0[fF][dD]|374|409))(?![\w-]|\.\d)'
      - '\bmake(?:\[\d+\])?: \*\*\* \[.*\] Error (?P<code>13[24569])$'
    signature: '{signal}'
    advice: The exit code stands for a crash. Run the command locally under a debugger, or have the job upload a minidump.
    examples:
      - log: '##[error]Process completed with exit code 139.'
        captures: {code: 139}
      - 'make[2]: *** [Makefile:12: check] Error 134'
      - 'Process completed with exit code -1073741819.'
    counter-examples:
      - 'Process completed with exit code 1390.'
      - 'Process completed with exit code 143.'

  - id: crash.dump-written
    title: A process crashed and wrote a minidump
    category: crash
    rank: symptom
    explained-by: memory
    generic: true
    match:
      - 'Wrote minidump to:? (?P<dump>\S.*?\.dmp|\S+)'
      - '(?:Dump path:|[Mm]inidump (?:written|saved) to:?|[Cc]rash dump (?:was )?(?:written|saved) to:?) (?P<dump>\S.*?\.dmp)'
    context: [*running-test]
    signature: '{test}'
    advice: Open the dump in a debugger to see where it crashed.
    examples:
      - log: 'Wrote minidump to /tmp/crashes/5c1e7a02-33b1-4f0e-1a2b3c4d-5e6f7a8b.dmp'
        captures: {dump: /tmp/crashes/5c1e7a02-33b1-4f0e-1a2b3c4d-5e6f7a8b.dmp}
      - 'Dump path: C:\crash dumps\7f3a.dmp'

  - id: crash.faulthandler
    title: &crashed
      - '{test} crashed with {signal} in {site}'
      - '{test} crashed with {signal}'
      - 'Crashed with {signal} in {site}'
      - 'A process crashed with {signal}'
      - 'A process crashed'
    category: crash
    generic: true
    match:
      - '^(?P<test>\S+\.py::\S+) Fatal Python error: (?P<signal>Segmentation fault|Aborted|Bus error|Illegal instruction|Floating.point exception)'
      - 'Fatal Python error: (?P<signal>Segmentation fault|Aborted|Bus error|Illegal instruction|Floating.point exception)'
      - 'Windows fatal exception: (?P<signal>access violation|stack overflow|int divide by zero|code 0xc0000(?:374|409|01d))'
    context:
      - &python-stack
        after: '^(?P<frame>(?:Current thread|Thread|Stack) .*most recent call first\):|  File ".*", line \d+ in .*)$'
        until: '^(?!$|  |Current thread |Thread 0x|Stack \(|Python runtime state)'
        within: 400
        all: true
      - *running-test
    signature: '{signal}'
    advice: Native code crashed beneath this Python frame. Check what the call passes to it, and the versions of compiled packages.
    examples:
      - log: 'tests/test_scan.py::test_barcode Fatal Python error: Aborted'
        captures: {test: 'tests/test_scan.py::test_barcode', signal: Aborted}
      - |
        Fatal Python error: Segmentation fault

        Current thread 0x00007fecc9e5fb80 (most recent call first):
          File "shop/scan.py", line 3 in barcode
      - 'Windows fatal exception: access violation'

  - id: crash.python-fatal
    title: 'Python stopped with a fatal error: {message}'
    category: crash
    match: 'Fatal Python error: (?P<message>.+)'
    unless: 'error: (?:Segmentation fault|Aborted|Bus error|Illegal instruction|Floating.point exception)'
    context: [*python-stack, *running-test]
    signature: '{message}'
    advice: The interpreter gave up. Suspect a compiled extension, or the Python installation if it had not yet started.
    examples: ['Fatal Python error: none_dealloc: deallocating None']

  - id: crash.pystack
    title: *crashed
    category: crash
    generic: true
    match: '^The process died due (?:to )?receiving signal (?P<signal>SIG\w+)'
    context:
      - {after: '^ +\(Python\) (?P<frame>File ".*)', until: '^$', within: 400, all: true}
    signature: '{signal}'
    advice: Native code crashed beneath this Python frame. `pystack core --native` shows its frames too.
    examples: ['The process died due receiving signal SIGSEGV']

  - id: crash.debugger
    title: *crashed
    category: crash
    generic: true
    match:
      - '^(?:Program|Thread \S+ ".*") (?:terminated with|received) signal (?P<signal>SIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP))[,:] \w'
      - '^\* thread #\d+.* stop reason = (?:signal )?(?P<signal>SIG(?:SEGV|ABRT|BUS|ILL|FPE)|EXC_BAD_\w+)'
    context:
      - after: '^[ *]*(?P<frame>(?:frame )?#\d+:? .*)'
        until: '^Thread \d+ \(|^Program terminated|^\[Inferior'
        within: 60
        all: true
      - *running-test
    signature: '{signal}'
    advice: Start at the first frame in your own code. AddressSanitizer often shows the earlier mistake behind it.
    examples:
      - "Program terminated with signal SIGSEGV, Segmentation fault.\n#0  0x000055daf9263145 in store (p=0x10) at cart.c:2"
      - "* thread #1, name = 'checkout', stop reason = signal SIGSEGV: invalid address (fault address: 0x10)"

  - id: crash.go-panic
    title: ['{test} panicked in {site}: {message}', 'Panic in {site}: {message}', 'Panic: {message}']
    category: crash
    match:
      - '^panic: (?P<message>.+?)(?: \[recovered.*\])?$'
      - '^fatal error: (?P<message>concurrent map .*|all goroutines are asleep.*|stack overflow|unexpected signal.*|sync: .*|fault|checkptr: .*)'
      - '^(?P<message>SIG[A-Z]+: (?:segmentation violation|abort|bus error|illegal instruction))$'
    unless: '^panic: test timed out'
    context:
      - after: '^(?P<frame>goroutine \d+ .*\]:|[\w./%-]+\.\S*\(.*\)|panic\(.*\)|\t\S+\.(?:go|s):\d+.*)$'
        until: '^(?:exit status \d|FAIL\b|ok  |panic: )'
        within: 100
        all: true
    signature: '{message}'
    advice: Start at the first frame in your own code.
    examples:
      - log: "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.add(...)\n\t./cart.go:3"
        captures: {message: assignment to entry in nil map}
      - 'fatal error: concurrent map writes'
      - 'SIGSEGV: segmentation violation'

  # A symptom, since a program can outlive a panic.
  - id: crash.rustc
    title: The Rust compiler crashed
    category: compile
    rank: symptom
    explained-by: [disk, memory]  # it panics when it cannot write its output
    generic: true
    match: '^\s*thread ''[^'']*''(?: \(\d+\))? panicked at .*\bcompiler/rustc_\w+/'
    advice: Clear the job's build cache. If it happens again, try another toolchain and report it to Rust.
    examples:
      - "thread 'rustc' panicked at compiler/rustc_middle/src/ty/mod.rs:88:5:"

  - id: crash.rust-panic
    title: ['Panic in {site}: {message}', 'Panic in {file}: {message}', 'Panic: {message}', A thread panicked]
    category: crash
    rank: symptom
    unless: 'panicked at .*\bcompiler/rustc_\w+/'
    match:
      - '^\s*thread ''[^'']*''(?: \(\d+\))? panicked at (?P<file>\S+?):(?P<line>\d+):(?P<column>\d+):$'
      - '^\s*thread ''[^'']*'' panicked at ''(?P<message>.*?)(?:'', (?P<file>\S+?):(?P<line>\d+)(?::\d+)?)?$'
    context:
      - {after: '^(?P<message>.+)', until: '^\s*(?:note: |stack backtrace:)', within: 1}
      - {after: '^\s*(?P<detail>(?:left|right): .+)', within: 3, all: true}
      - after: '^ +(?P<frame>\d+: .*|at \S+:\d+(?::\d+)?)$'
        until: '^\s*(?:note: |thread ''|error\b|$)'
        within: 120
        all: true
    signature: "{file}\n{message}\n{detail}"
    advice: Run it with `RUST_BACKTRACE=1`, and start at the first frame in your own code.
    examples:
      - log: "thread 'main' (4121) panicked at src/cart.rs:9:14:\nthe cart is empty"
        captures: {message: the cart is empty, file: src/cart.rs, line: 9}
      - "thread 'main' panicked at 'the cart is empty', src/cart.rs:9:14"

  - id: crash.rust-stack-overflow
    title: 'The thread {thread} overflowed its stack'
    category: crash
    generic: true
    match: 'thread ''(?P<thread>[^'']*)''(?: \(\d+\))? has overflowed its stack'
    block: {until: '^(?!fatal runtime error)', within: 2}
    advice: Look for endless recursion, or a very large value on the stack.
    examples: ["thread 'tax::nested' has overflowed its stack"]

  - id: crash.jvm
    title: ['The JVM crashed with {signal} in {site}', 'The JVM crashed with {signal}']
    category: crash
    generic: true
    match: '^(?:\[\w+\] )?#  (?P<signal>SIG[A-Z]+|EXCEPTION_[A-Z_]+|Internal Error) \(.*, pid=\d+, tid='
    context:
      - {before: '# A fatal error has been detected', within: 3}
      - {after: '(?P<frame># [CVvJj] .*)', within: 12}
    block: {until: '^(?!(?:\[\w+\] )?#)', within: 40}
    signature: '{signal}'
    advice: The `hs_err_pid` log has the whole stack; upload it as an artifact. A frame marked C is native code, not the JVM's.
    examples:
      - |
        #  SIGSEGV (0xb) at pc=0x00007f6367ad2f94, pid=4121, tid=4122
        # Problematic frame:
        # C  [libscanner.so+0x1139]  read_barcode+0x10

  - id: crash.node-heap
    title: Node ran out of heap memory
    category: memory
    generic: true
    match: '^\s*FATAL ERROR: .*Allocation failed - (?:JavaScript heap|process) out of memory'
    block: {until: '^(?!$|-+ Native stack|\s*\d+: )', within: 100}
    advice: Look for what keeps growing, or raise the limit with `NODE_OPTIONS=--max-old-space-size=4096`.
    examples: ['FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory']

  - id: crash.node-fatal
    title: 'Node stopped with a fatal error: {message}'
    category: crash
    match: '^\s*FATAL ERROR: (?P<message>(?:v8::|node::|napi_|Error::|HandleScope::).+)'
    context: [{after: '^\s*(?P<frame>\d+: 0x.*)', within: 40, all: true}]
    signature: '{message}'
    advice: Suspect a native add-on. Rebuild it for this version of Node.
    examples: ['FATAL ERROR: v8::ToLocalChecked Empty MaybeLocal']

  - &uncaught
    id: crash.uncaught-exception
    title: ['Uncaught {exception} in {site}: {message}', 'Uncaught {exception}: {message}', 'Uncaught exception: {message}']
    category: crash
    match:
      - '^\s*what\(\):  (?P<message>.+)'
      - 'terminating (?:with|due to) uncaught exception of type (?P<exception>\S+): (?P<message>.+)'
    context:
      - before: 'terminate called after throwing an instance of ''(?P<exception>.+)'''
        within: 1
      - &c10-stack
        after: '^\s*(?P<frame>Exception raised from .*|frame #\d+: .*|#\d+ .*)'
        until: '^(?!\s*(?:Exception raised from|frame #|#\d|C\+\+ Captured))'
        within: 100
        all: true
      - *running-test
    signature: "{exception}\n{message}"
    advice: Nothing caught this C++ exception. `catch throw` in gdb stops where it is thrown.
    examples:
      - log: "terminate called after throwing an instance of 'std::runtime_error'\n  what():  no rate"
        captures: {exception: 'std::runtime_error', message: no rate}
      - 'libc++abi: terminating due to uncaught exception of type std::runtime_error: no rate'

  # The standard library words these alike wherever they are thrown.
  - <<: *uncaught
    id: crash.uncaught-stock-exception
    generic: true
    match:
      - '^\s*what\(\):  (?P<message>(?:std::|map::|unordered_map::|_Map_base::|vector::|basic_string|bad.(?:optional|function|any)|sto[ildf]).*)'
      - 'terminating (?:with|due to) uncaught exception of type (?P<exception>std::(?:bad_\w+|out_of_range|length_error)): (?P<message>.+)'
    examples:
      - "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at"
      - 'libc++abi: terminating due to uncaught exception of type std::out_of_range: vector'

  - id: crash.terminate
    title: ['Uncaught {exception}', 'A C++ program called `std::terminate`']
    category: crash
    generic: true
    match: 'terminate called (?:after throwing an instance of ''(?P<exception>.+)''|without an active exception|recursively)'
    context:
      - {after: '^\s*what\(\):  \S', within: 1, presence: forbidden}
      - *running-test
    advice: Look for an exception that nothing catches, or a thread destroyed before it was joined.
    examples: ["terminate called after throwing an instance of 'int'"]

  - id: crash.c10-error
    title: ['PyTorch raised an error in {site}: {message}', 'PyTorch raised an error: {message}']
    category: exception
    match: '^\s*(?:RuntimeError|IndexError|ValueError|TypeError|NotImplementedError): (?P<message>.+)'
    context:
      - {after: '^\s*Exception raised from ', within: 1, presence: required}
      - *c10-stack
    signature: '{message}'
    advice: A check in PyTorch's C++ failed. The Python traceback above it shows the call.
    examples:
      - "RuntimeError: sizes differ\nException raised from dot_check at Blas.cpp:155 (most recent call first):"

  - id: crash.assertion
    title: ['{test} failed the assertion {message}', 'The assertion {message} failed']
    category: crash
    match:
      - '^\S+: (?P<file>[^\s:]+):(?P<line>\d+): (?P<function>.+): Assertion [`''‘](?P<message>.+)[''’] failed\.$'
      - '^Assertion failed: \((?P<message>.+)\), function (?P<function>.+), file (?P<file>\S+), line (?P<line>\d+)\.$'
    context: [*running-test]
    signature: "{function}\n{message}"
    advice: Run it under a debugger to see which caller broke the assumption.
    examples:
      - log: "checkout: cart.c:14: total: Assertion `count > 0' failed."
        captures: {file: cart.c, line: 14, message: count > 0}
      - 'Assertion failed: (count > 0), function total, file cart.c, line 14.'

  - id: crash.corrupt-memory
    title: 'The C library found corrupt memory: {message}'
    category: crash
    generic: true
    match:
      - '^(?P<message>(?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): (?:invalid|double|corrupt|unaligned|memory corr).*|double free or corruption.*|corrupted (?:size vs|double-linked).*)'
      - '\*\*\* (?P<message>stack smashing detected|buffer overflow detected) \*\*\*'
    context: [*running-test]
    advice: The damage was done earlier. Build with `-fsanitize=address` to see where.
    examples: ['free(): double free detected in tcache 2', '*** stack smashing detected ***: terminated']

  - id: crash.chatter
    title: A part of a crash report
    category: crash
    rank: roll-up
    match: ['^# A fatal error has been detected by the Java', '^fatal runtime error: stack overflow', '^\[signal SIG[A-Z]+: ']
    examples:
      - '# A fatal error has been detected by the Java Runtime Environment:'
      - 'fatal runtime error: stack overflow'
      - '[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x47a790]'
