patterns:
  - id: perl.test-failed
    title: ['{test} failed: {message}', '{test} failed', 'A test in {file} failed']
    category: test
    match:
      - "^\\s*# +Failed test '(?P<test>.+)'$"
      - '^\s*# +Failed test at (?P<file>\S+) line (?P<line>(?P<unnamed>\d+))\.$'
    context:
      - {after: '^\s*# +at (?P<file>\S+) line (?P<line>\d+)\.$', within: 1}
      - {after: '^\s*# +(?!at \S+ line)(?P<message>\S.*)', all: true, within: 60, until: 'Failed test|Looks like|^\s*[^\s#]'}
    signature: "{file}\n{test}{unnamed}\n{message}"  # a test with no name has only its line
    advice: Run the test file locally.
    command: prove -lv {file}
    identity: ['{file} › {test}', '{test}']
    examples:
      - log: "#   Failed test 'adds tax'\n#   at t/cart.t line 4.\n#          got: '90'"
        captures: {test: adds tax, file: t/cart.t, message: "got: '90'"}

  - id: perl.missing-module
    title: 'Perl cannot find {module}'
    category: dependency
    rank: symptom
    match: "Can't locate (?P<module>\\S+\\.pm) in @INC"
    signature: '{module}'
    advice: Install the module, and list it among the prerequisites.
    examples: ["Can't locate Shop/Tax.pm in @INC (you may need to install the Shop::Tax module) at cart.pl line 2."]

  - id: perl.compile-error
    title: 'Perl compile error: {message}'
    category: compile
    match: '^(?P<message>syntax error|Global symbol "\S+" requires explicit package name|Bareword "\S+" not allowed).*? at (?P<file>\S+) line (?P<line>\d+)[.,]'
    advice: Fix the first error; later ones often follow from it.
    command: perl -Ilib -c {file}
    examples: ['syntax error at cart.pl line 4, near "+;"']

  - id: perl.died
    title: 'Perl died: {message}'
    category: exception
    rank: symptom
    match: "^(?P<message>(?:Can't (?:locate object method|call method|use (?:an undefined value|string))|Undefined subroutine &|Illegal division by zero|Not an? [A-Z]+ reference).*?) at (?P<file>\\S+) line (?P<line>\\d+)[.,]"
    advice: Run the script or test locally.
    examples: ['Undefined subroutine &main::tax called at cart.pl line 3.']

  - id: prove.file-failed
    title: A test file failed without saying how
    rank: hint
    match: '(?:^|\.\. )Dubious, test returned \d+ \(wstat '
    context: [{before: ' at \S+ line \d+\.$', within: 5, presence: forbidden}]  # it died, and said why
    examples: ['t/till.t .. Dubious, test returned 1 (wstat 256, 0x100)']

  - id: prove.skipped
    title: A test file that prove skipped
    rank: noise
    match: '^(?:\[[\d:]+\] )?\S+ \.\.+ skipped: '
    examples: ['t/printer.t .. skipped: lpr not found']

  - id: perl.summary
    title: Perl tests failed
    category: test
    rank: roll-up
    match:
      - '^\s*# Looks like (?:you failed \d+ tests? of|your test exited with)'
      - '^(?:Result: FAIL$|Dubious, test returned \d|Failed \d+/\d+ (?:subtests|test programs)|BEGIN failed--compilation aborted|Compilation failed in require)'
      - '^(?P<suite>\S+) +\(Wstat: \d+.* Tests: \d+ Failed: '
      - '^  (?:Failed tests?:  \d|Non-zero exit status: )'
      - '^Execution of \S+ aborted due to compilation errors'
    examples: ['Result: FAIL']

  - id: prove.tally
    title: prove's count of tests
    rank: note
    match: '^Files=\d+, Tests=(?P<total>\d+), '
    tally: true
    examples: [{log: 'Files=2, Tests=9,  0 wallclock secs', captures: {total: 9}}]

  - id: prove.stopped
    title: A test file ended early
    rank: note
    match:
      - '^Bailout called\.  Further testing stopped'
      - '^  Parse errors: (?:Bad plan\.|No plan found)'
      - '^\s*# Looks like your test exited with \d+ (?:just after|before it)'
    not-run: the remaining tests
    examples:
      - 'Bailout called.  Further testing stopped:  no database'
      - '  Parse errors: Bad plan.  You planned 3 tests but ran 1.'
