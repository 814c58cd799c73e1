# A process that died: the bare signal, and the reports that runtimes and debuggers print.
patterns:
  - id: crash.signal
    title:
      - '{test} crashed with {signal} at {site}'
      - '{test} crashed with {signal}'
      - 'Crashed with {signal} at {site}'
      - 'A process crashed with {signal}'
    category: crash
    rank: symptom
    explained-by: [crash, sanitizer, memory]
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
    title: ['Crashed with {signal} at {site}', 'A process crashed with {signal}', 'A process crashed with exit code {code}']
    category: crash
    rank: symptom
    explained-by: [crash, sanitizer, memory]
    generic: true
    match:
      - '(?:exit code|exit status|[Ee]xit Code|exited with|exited with code|Exited with code|non-zero code|return code):? \(?(?P<code>13[24569]|-(?:4|6|8|11)|322122(?:5477|5501|5620|5725|6356|6505)|-107374(?:1819|1795|1676|1571|0940|0791)|0x[cC]0000(?:005|01[dD]|094|0[fF][dD]|374|409))(?![\w-]|\.\d)'
      - '\bmake(?:\[\d+\])?: \*\*\* \[.*\] Error (?P<code>13[24569])$'
    advice: The exit code stands for a crash. Run the command locally under a debugger, or have the job upload a minidump.
    examples:
      - log: '##[error]Process completed with exit code 139.'
        captures: {code: 139}
      - 'make[2]: *** [Makefile:12: check] Error 134'
      - 'Process completed with exit code -1073741819.'
    counter-examples:
      - 'Process completed with exit code 1390.'
      - 'Process completed with exit code 143.'
