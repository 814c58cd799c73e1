patterns:
  - id: testthat.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*(?:(?:──|--) )?(?:\d+\. )?(?:Failure|Error) \(''?(?P<file>[^\s:'']+\.[Rr]):(?P<line>\d+)(?::\d+)?''?\): (?P<test>.+?)(?: [─-]+)?$'
    context:
      - after: '^\s*(?P<message>\S.*)'
        all: true
        within: 60
        until: '^\s*(?:Backtrace:|──|══|-- |== |\[ FAIL|(?:Failure|Error|Warning|Skip) \(\S+\): )'
    identity: '{file} › {test}'
    block: {until: '^\s*(?:──|══|-- |== |\[ FAIL|(?:Failure|Error|Warning|Skip) \(\S+\): )'}
    advice: Run the test file locally with `testthat::test_file()`.
    examples:
      - log: "── Failure ('test-cart.R:4:3'): adds tax ──────\ntotal() not equal to 100."
        captures: {test: adds tax, file: test-cart.R}

  - id: testthat.stopped
    title: testthat stopped at a failure
    rank: note
    match: '^\s*Maximum number of (?:\d+ )?failures (?:exceeded|reached)'
    not-run: the remaining test files
    keep-going: Set `TESTTHAT_MAX_FAILS=Inf`.
    examples: ['Maximum number of failures exceeded; quitting at end of file.']

  - id: r.check-failed
    title: ['R CMD check, {check}: {message}', 'R CMD check failed at {check}']
    category: build
    rank: symptom
    explained-by: [test, compile, dependency]
    match: '^(?:\*|❯|>) checking (?P<check>.+?) \.\.\.(?: \[\S+\])? (?:ERROR|WARNING)$'
    context: [{after: '^\s*(?P<message>\S.*)', all: true, within: 4, until: '^(?:\*|❯) |^The command "'}]
    advice: Run `devtools::check()` locally.
    examples: ["* checking for missing documentation entries ... WARNING\nUndocumented code objects:"]

  - id: r.missing-package
    title: 'The R package {name} is missing'
    category: dependency
    rank: symptom
    match:
      - "there is no package called [‘'](?P<name>[\\w.]+)"
      - "^ERROR: dependenc(?:y|ies) [‘'](?P<name>[\\w.]+).* not available for package"
      - "Can't find package called (?P<name>[\\w.]*\\w)"
    signature: '{name}'
    advice: List it in `DESCRIPTION`, and check that it installs on this version of R.
    examples: ["Error in library(tax) : there is no package called ‘tax’"]

  - id: r.error
    title: ['R error in {call}: {message}', 'R error in {call}']
    category: exception
    rank: symptom
    match: '^Error in (?P<call>.+?) ?:(?: (?P<message>.+))?$'
    unless: 'there is no package called'
    context:
      - {after: '^Execution halted$', within: 40, presence: required}
      - {after: '^(?:  |! )(?P<message>\S.*)', within: 1}
    advice: Run the script locally, then `traceback()`.
    examples: ["Error in tax(cart) : could not find function \"tax\"\nExecution halted"]

  - id: r.top-level-error
    title: 'R error: {message}'
    category: exception
    rank: symptom
    match: '^Error: (?!Test failures$|R CMD check found )(?P<message>.+)'
    context: [{after: '^Execution halted$', within: 1, presence: required}]
    advice: Run the script locally.
    examples: ["Error: object 'rate' not found\nExecution halted"]

  - id: lintr.lint
    title: 'lintr {rule}: {message}'
    category: lint
    match:
      - '^(?P<file>\S+):(?P<line>\d+):(?P<column>\d+): (?:style|warning|error): \[(?P<rule>\w+_linter)\] (?P<message>.+)'
      - '^(?:::\w+ \S+::)?file=(?P<file>[^,]+),line=(?P<line>\d+),col=(?P<column>\d+),\[(?P<rule>\w+_linter)\] (?P<message>.+)'
    signature: '{rule} {message}'
    advice: 'Change the code to meet the rule, or end the line with `# nolint`.'
    examples:
      - 'R/cart.R:1:3: style: [assignment_linter] Use <-, not =, for assignment.'
      - 'file=R/cart.R,line=1,col=3,[assignment_linter] Use <-, not =, for assignment.'

  - id: r.summary
    title: R reported problems
    category: build
    rank: roll-up
    match: ['^\s*Execution halted$', '^\s*\[ FAIL [1-9]\d* \| WARN ', 'R CMD check found (?:ERROR|WARNING|NOTE)s', '^\s*Error: Test failures$']
    examples: ['Execution halted']
