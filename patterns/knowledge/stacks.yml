# How debuggers, sanitizers and runtimes print a stack, and whose code a frame is.
stack-frame:  # the first that matches the whole line, less its indentation
  match:
    - '^File "(?P<file>[^"]+)", line (?P<line>\d{1,9}),? in (?P<function>.+)$'  # Python
    - '^(?P<file>(?:[A-Za-z]:)?[^\s:()]+\.py):(?P<line>\d{1,9}):(?: in (?P<function>.+)| [\w.]+)?$'  # pytest
    - '^Exception raised from (?P<function>.+) at (?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)? .*$'  # c10
    - '^frame #\d+: (?P<function>.+) \+ 0x(?P<offset>[0-9a-f]{1,16}) \(0x\w+ in (?P<module>.+)\)$'
    - '^frame #\d+: 0x\w+ (?P<module>[^`]+)`(?P<function>.+?)(?: at (?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9}).*| \+ \d+)?$'  # lldb
    # gdb and the sanitizers
    - '^#\d+ +(?:0x[0-9a-f]+ +)?(?:in )?(?P<function>.+?) from (?P<module>[^\s:]+)\S*$'
    - '^#\d+ +(?:0x[0-9a-f]+ +)?(?:in )?(?P<function>.+?) (?:at )?(?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)?(?: \((?P<module>[^\s()\[]+)\+0x(?P<offset>[0-9a-f]{1,16})\).*)?$'
    - '^#\d+ +(?:0x[0-9a-f]+ +)?(?:in )?(?P<function>.*?) ?\((?P<module>[^\s()\[]+)\+0x(?P<offset>[0-9a-f]{1,16})\).*$'
    - '^#\d+ +(?:0x[0-9a-f]+ +)?(?:in )?(?P<function>.+)$'
    - '^(?:at|by) 0x\w+: (?P<function>.+) \((?:(?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)?|in (?P<module>.+))\)$'  # Valgrind
    - '^# [CVv] +\[(?P<module>[^\s()\[]+)\+0x(?P<offset>[0-9a-f]{1,16})\] *(?P<function>.*?)(?:\+0x\w+)?$'  # the JVM
    - '^# [Jj] +(?:\d+%? +)?(?:c[12] +)?(?P<function>[\w.$<>]+).*$'
    - '^\d+: 0x\w+ (?P<function>.*) \[(?P<module>.+)\]$'  # Node
    - '^\d+: +(?:0x\w+ - )?(?P<function>.+?)(?:::h[0-9a-f]{16})?$'  # Rust
    - '^at (?:async )?(?P<function>[^(]+?) ?\((?:file://)?(?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)?\)$'  # JavaScript and Java
    - '^at (?P<function>.+) in (?P<file>.+):line (?P<line>\d{1,9})$'  # .NET
    - '^(?P<function>[\w./%-]+\.\S*|panic)\([^()]*\)$'  # Go
  examples: ['File "shop/cart.py", line 3, in total', 'shop/tax.py:12: KeyError', '#1 0x4a in total cart.c:3', 'at total (cart.js:3:9)']

place-below-frame:  # Go and Rust give it a line of its own
  match: '^(?:at )?(?P<file>(?:[A-Za-z]:)?[^\s:()]+):(?P<line>\d{1,9})(?::\d+)?(?: \+0x.*| fp=.*)?$'
  examples: ['/src/cart.go:12 +0x1d']

new-stack:
  match: '^(?:goroutine \d|(?:Current thread|Thread|Stack) .*first\):|(?:Previous )?(?i:(?:atomic )?(?:read|write)) )'
  examples: ['goroutine 1 [running]:']

outermost-first:
  match: '", line \d+, in |\.py:\d+:(?: |$|\n)'
  examples: ['File "a.py", line 3, in total']

runtime-function:  # what raises, reports or dies of a fault, and so is in the stack of any
  match:
    - '^(?:_+(?:interceptor|[almt]san|ubsan|sanitizer|libc|GI|pthread|cxa|cxxabiv1|gnu_cxx|rustc?|assert)(?:_|::)|pthread_|rust_begin_unwind)'
    - '^(?:(?:_start|raise|abort|gsignal|clone3?|start_thread|malloc|calloc|realloc|free|panic)$|operator (?:new|delete))'
    - '^(?:<?(?:std|core|alloc|v8|node)::|<.* as (?:std|core|alloc)::|(?:runtime|testing|reflect|org\.junit|org\.opentest4j|java|jdk)\.)'
    - '^(?:c10::(?:\w*Error::|detail::torch(?:Check|Internal))|<signal handler)'
  examples: [abort, runtime.gopanic]

runtime-place:
  match:
    - '(?i)(?:^|/)(?:lib(?:c|m|pthread|stdc\+\+|c\+\+(?:abi)?|gcc_s|[almt]san|ubsan|c10|system_\w+|clang_rt)[.-]|ld-|linux-gate|(?:ntdll|kernelbase|kernel32|ucrtbased?|msvcrt|vcruntime\w+)\.dll)'
    - '(?i)(?:^|/)(?:vgpreload|sysdeps/|nptl/|csu/|libsanitizer/|compiler-rt/|src/lib(?:std|core|alloc)/|rustc/[0-9a-f]{40}/)'
  examples: [/lib/libc.so.6]

library-place:
  match:
    - '(?:site|dist)-packages/|node_modules/|/lib/python\d|/Lib/|/registry/src/|pkg/mod/|^/usr/(?:lib|include|local/go)'
    - 'hostedtoolcache/|^<|venv/bin/|^node:|libpython|libtorch|(?:^|/)(?:third_party|_deps|googletest)/'
  examples: [web/node_modules/left/index.js]

test-frame:  # of a frame written as `FILE FUNCTION`
  match:
    - ' (?:.*::)?(?P<suite>\w+?)_(?P<test>\w+)_Test::TestBody$'
    - '_test\.go .*?\.(?P<test>Test(?!Main\b)\w+)'
    - '\.py (?P<test>test.*)'
  examples: [cart_test.cc Cart_Total_Test::TestBody, test_cart.py test_total]

signal:  # as shells spell each; the group's name is the signal
  match:
    - '(?i)^(?:(?P<SIGSEGV>segmentation fault)|(?P<SIGABRT>aborted|abort trap|sigiot)|(?P<SIGBUS>bus error)|(?P<SIGILL>illegal instruction))$'
    - '(?i)^(?:(?P<SIGFPE>floating.point exception)|(?P<SIGTRAP>trace/(?:breakpoint|bpt) trap)|(?P<EXCEPTION_ACCESS_VIOLATION>access violation))$'
  examples: [Segmentation fault]

runtime-frame-line:  # a frame of the standard library or of a test runner, which excerpts leave out
  match:
    - '^\s+File "(?:<frozen |[^"]*[/\\](?:lib[/\\]python[\d.]+|Lib)[/\\](?!(?:site|dist)-packages)|[^"]*-packages[/\\](?:_pytest|pluggy)[/\\])'
    - '^\S*[/\\](?:lib[/\\]python[\d.]+|Lib)[/\\](?!(?:site|dist)-packages)\S+\.py:\d+: in '
    - '^\s+at (?:[^(]*\()?(?:node:|internal/|<anonymous>\)|\S*node_modules[/\\](?:@?jest|@?vitest|mocha)\b)'
    - '^\s+at (?:[\w.@]+/+)?(?:javax?|jdk|sun|org\.(?:junit|testng|gradle|apache\.maven)|kotlin\.coroutines)\.[\w.$/<>]+ ?\(|^\s+at System\.'
    - &below-function '^\s+(?:\S*/src/(?:runtime|testing|reflect)/\w+\.(?:go|s):\d+(?: \+0x\w+)?$|at /rustc/[0-9a-f]{40}/)'
    - '^\s+(?:from |# )\S*/lib/ruby/\d[\d.]*/\S+:\d+:in '
  examples:
    - '  File "/usr/lib/python3.12/json/decoder.py", line 337, in decode'
    - '    at process.processImmediate (node:internal/timers:483:21)'
    - "\tat java.base/java.lang.reflect.Method.invoke(Method.java:569)"
    - "\t/usr/local/go/src/testing/testing.go:1792 +0xf4"
  counter-examples:
    - '  File "/usr/lib/python3.12/site-packages/stripe/api.py", line 9, in charge'
    - "\tat shop.Cart.total(Cart.java:9)"

frame-below-its-function:
  match: *below-function
  examples: ["\t/usr/local/go/src/runtime/panic.go:791 +0x132"]

frame-above-its-source:
  match: '^\s+File "|\.py:\d+: in '
  examples: ['  File "cart.py", line 3, in total']
