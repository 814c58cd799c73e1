# Reports of the sanitizers, Go's race detector and Valgrind. crashes.yml says what `frame` and `generic` mean here.
patterns:
  - id: sanitizer.memory-error
    title: ['{tool} found {kind} in {site}', '{tool} found {kind}']
    category: sanitizer
    generic: true
    match: '==\d+== ?(?:ERROR|WARNING): (?P<tool>(?:Address|HWAddress|Memory|UndefinedBehavior|Thread)Sanitizer): (?P<kind>attempting [\w-]+|requested allocation size|allocator is out of memory|[\w-]+)'
    context:
      - &first-stack {after: '^(?:\d+:)?\s*(?P<frame>#\d+ .*)', until: '^(?:\d+:)?$|SUMMARY: ', within: 100, all: true}
      - &running-test
        before: ['^(?:\d+: )?\[ RUN      \] (?P<test>\S+)', '^(?P<test>\S+\.py::\S+) ']
        until: '\[       OK \]|\[  FAILED  \]|\b(?:PASSED|FAILED|SKIPPED)\b'
        within: 60
    block: &to-summary {until: 'SUMMARY: \w+Sanitizer', within: 400}
    signature: '{kind}'
    advice: The first stack is the bad access. Those below it show where the memory was allocated and freed.
    examples:
      - log: |
          ==4121==ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000010 at pc 0x55a0939181d2
          READ of size 4 at 0x602000000010 thread T0
              #0 0x55a0939181d1 in total src/cart.c:12
        captures: {kind: heap-use-after-free}

  - id: sanitizer.leak
    title: ['LeakSanitizer found a memory leak in {site}', LeakSanitizer found a memory leak]
    category: sanitizer
    generic: true
    match: '^(?:\d+: )?Direct leak of \d+ byte\(s\) in \d+ object\(s\) allocated from:'
    context: [*first-stack]
    signature: leak
    advice: Free it on every path out, or give it an owner that does.
    examples: ["Direct leak of 8 byte(s) in 1 object(s) allocated from:\n    #1 0x55e93481b1e6 in add src/cart.c:7"]

  # With direct leaks below it, each of those is the failure.
  - id: sanitizer.leaks
    title: LeakSanitizer found a leak
    category: sanitizer
    rank: symptom
    explained-by: sanitizer
    generic: true
    match: '==\d+==ERROR: LeakSanitizer: detected memory leaks'
    advice: With only indirect leaks, look for objects that own each other.
    examples: ['==4121==ERROR: LeakSanitizer: detected memory leaks']

  - id: sanitizer.thread
    title: ['ThreadSanitizer found a {kind} in {site}', 'ThreadSanitizer found a {kind}']
    category: sanitizer
    generic: true
    match: 'WARNING: ThreadSanitizer: (?P<kind>[^(]+?) \('
    context:
      - &both-stacks
        after: '^(?:\d+:)?\s*(?P<frame>#\d+ .*|(?:Previous )?(?:[Aa]tomic )?(?:[Rr]ead|[Ww]rite) (?:of size|at) .*)'
        until: '(?:As if synchronized|Location is|Thread T\d+ .*created|Mutex M\d+ .*created|SUMMARY: )'
        within: 200
        all: true
      - *running-test
    block: *to-summary
    signature: '{kind}'
    advice: Guard both accesses with one lock, or make them atomic. A re-run that passes does not mean that it is gone.
    examples:
      - log: "WARNING: ThreadSanitizer: data race (pid=4121)\n  Read of size 4 at 0x556d6a33305c by main thread:\n    #0 total cart.c:4 (cart+0x125c)"
        captures: {kind: data race}

  - id: sanitizer.go-race
    title: ['A data race in {site}', A data race]
    category: sanitizer
    generic: true
    match: '^WARNING: DATA RACE$'
    context:
      - <<: *both-stacks
        after: '^\s*(?P<frame>\S+\(\)|\S+\.(?:go|s):\d+.*|(?:Previous )?(?:[Rr]ead|[Ww]rite) at .*)$'
        until: '^Goroutine \d+ |^={18}'
    block: {until: '^={18}', within: 300}
    signature: race
    advice: Guard both accesses with one lock or a channel. A re-run that passes does not mean that it is gone.
    examples: ["WARNING: DATA RACE\nWrite at 0x00c000014108 by goroutine 7:\n  shop.add()\n      cart.go:9 +0x44"]

  - id: sanitizer.undefined-behaviour
    title: 'Undefined behaviour in {file}: {message}'
    category: sanitizer
    match: '^(?:\d+: )?\s*(?P<file>\S+?):(?P<line>\d+):(?:(?P<column>\d+):)? runtime error: (?P<message>.+)'
    unless: '\.go:\d+'
    context:
      - {after: '^(?:\d+:)?\s*(?P<frame>#\d+ .*)', until: '^(?!(?:\d+:)?\s*#\d)', within: 100, all: true}
    signature: "{file}\n{message}"
    advice: Fix it at this line. The compiler may assume that it never happens.
    examples:
      - log: "cart.c:8:14: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'"
        captures: {file: cart.c, line: 8}

  - id: sanitizer.valgrind
    title: ['Valgrind found {kind} in {site}', 'Valgrind found {kind}']
    category: sanitizer
    generic: true
    match: '^==\d+== (?P<kind>Invalid (?:read|write|free)|Mismatched free|Conditional jump or move depends on uninitialised|Use of uninitialised value|Syscall param \S+ (?:points to|contains) un\w+)'
    context:
      - &valgrind-stack {after: '^==\d+== +(?P<frame>(?:at|by) 0x.*)', until: '^(?!==\d+== +(?:at|by) 0x)', within: 60, all: true}
    signature: '{kind}'
    advice: Start at the first frame in your own code. `--track-origins=yes` shows where an uninitialised value came from.
    examples: ["==4121== Invalid read of size 4\n==4121==    at 0x109156: total (cart.c:12)"]

  - id: sanitizer.valgrind-leak
    title: ['Valgrind found a memory leak in {site}', Valgrind found a memory leak]
    category: sanitizer
    generic: true
    match: '^==\d+== [\d,]+ (?:\(.*\) )?bytes in [\d,]+ blocks are definitely lost in loss record '
    context: [*valgrind-stack]
    signature: leak
    advice: Free it on every path out, or give it an owner that does.
    examples: ["==4121== 8 bytes in 1 blocks are definitely lost in loss record 1 of 1\n==4121==    by 0x10917F: prices (cart.c:4)"]

  - id: sanitizer.summary
    title: ['{tool} found a fault: {message}', A sanitizer found a fault]
    category: sanitizer
    rank: symptom
    explained-by: sanitizer
    generic: true
    match:
      - 'SUMMARY: (?P<tool>\w+Sanitizer): (?P<message>.+)'
      - '^(?:ThreadSanitizer: reported \d+ warnings|==\d+==ABORTING|AddressSanitizer:DEADLYSIGNAL)'
    advice: The sanitizer's whole report is higher in the log, or in the file that `log_path` names.
    examples: ['SUMMARY: AddressSanitizer: heap-use-after-free src/cart.c:12 in total', '==4121==ABORTING']
