patterns:
  - id: ocaml.error
    title: 'OCaml compile error: {message}'
    category: compile
    match: '^(?:# )?File "(?P<file>[^"]+)", lines? (?P<line>\d+)(?:-\d+)?, characters (?P<column>\d+)-\d+:$'
    unless: '/oUnit-[^/]*\.log"'
    context:
      - {after: '^(?:# )?Error(?: \(.*?\))?: (?P<message>.+)', within: 14, until: '^(?:# )?(?:File "|Warning )', presence: required}
      - {after: '^(?:# )? {7,}(?P<detail>[^\s^].*)', all: true, within: 14, until: '^(?:# )?File "|^$'}
    signature: "{message}\n{detail}"
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "File \"lib/cart.ml\", line 2, characters 12-16:\nError: Unbound value rate"
        captures: {message: Unbound value rate}

  - id: alcotest.failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^│ \[(?:FAIL|ERROR)\] +(?P<suite>\S.*?) +\d+ {3}(?P<test>.+?)\.? *│$'
    context:
      - {after: '^(?:FAIL (?P<statement>.+)|\[(?:exception|failure|invalid)\] (?P<message>.+))', within: 100, until: &box-ends '^ ─{10}'}
      - {after: '^ +(?P<message>(?:Expected|Received): .+)', within: 100, until: *box-ends, all: true}
    identity: '{suite} › {test}'
    block: {until: *box-ends}
    advice: &advice Run the tests locally.
    command: dune runtest
    examples:
      - log: "│ [FAIL]        cart          0   adds tax.      │\nFAIL total\n\n   Expected: `100'"
        captures: {suite: cart, test: adds tax}

  # Alcotest prints the report of only the first failure.
  - id: alcotest.listed
    title: '{test} failed'
    category: test
    match: '^[> ] \[FAIL\] +(?P<suite>\S.*?) +\d+ {3}(?P<test>.+?)\.?$'
    identity: '{suite} › {test}'
    generic: true
    advice: *advice
    command: dune runtest
    examples: ['> [FAIL]        cart          0   adds tax.']

  - id: ounit.failed
    title: *titles
    category: test
    match: '^Error: (?P<test>\S.*:\d+:.+)\.$'
    context:
      - {before: '^={70,}$', within: 1, presence: required}
      - {after: '^(?!File "|Error: |Raised |Called from |Re-raised )(?P<message>\S.*)', within: 100, until: &rule '^-{70,}$', all: true}
    block: {until: *rule}
    advice: *advice
    command: dune runtest
    examples:
      - log: "==============================================================================\nError: cart:0:adds tax.\n\nexpected: 100 but got: 90"
        captures: {message: 'expected: 100 but got: 90'}

  - id: ocaml.summary
    title: ['{failures} tests failed', The OCaml tests failed]
    category: test
    rank: roll-up
    match: ['^(?P<failures>\d+) failures?! in [\d.]+s\. \d+ tests? run\.$', '^FAILED: Cases: \d+ Tried: ']
    examples: ['1 failure! in 0.000s. 2 tests run.', 'FAILED: Cases: 2 Tried: 2 Errors: 0 Failures: 1']

  - id: opam.failed
    title: 'opam: {message}'
    category: dependency
    rank: symptom
    explained-by: [compile, test, network]
    match: '^\[ERROR\] (?P<message>The compilation of \S+ failed|Package conflict!|No package named \S+ found)'
    context: [{after: '^\s+(?:\*|-) (?P<detail>.+)', all: true, within: 5}]
    advice: Check the package's constraints against this compiler version.
    examples: ['[ERROR] No package named tax found.']
