# Type checkers, linters and formatters for Python.
patterns:
  - id: mypy.error
    title: 'mypy: {message}'
    category: type
    match: '^\s*(?P<file>\S{1,400}\.pyi?):(?P<line>\d+)(?::(?P<column>\d+))?(?::\d+:\d+)?: error: (?P<message>(?:(?:Name|.+ has no attribute) "(?P<name>\w+)"|(?:Library stubs not installed for|Cannot find implementation or library stub for module named) "(?P<untyped>[\w.]+)")?.*)'
    signature: '{message}'
    advice: ['Install {untyped} or its stubs in the job, or correct the import.', Fix the code or its annotations.]
    command: mypy {file}
    examples:
      - log: 'shop/tax.py:5: error: Name "rate" is not defined  [name-defined]'
        captures: {file: shop/tax.py, line: 5, name: rate}
      - 'shop/tax.py:5:9: error: Missing return statement  [return]'

  - id: mypy.stopped
    title: mypy stopped before checking types
    rank: note
    match: '\(errors prevented further checking\)$'
    not-run: the type checks
    examples: ['Found 2 errors in 1 file (errors prevented further checking)']

  - id: pyright.error
    title: 'Pyright: {message}'
    category: type
    match: '^\s*(?P<file>\S{1,400}\.pyi?):(?P<line>\d+):(?P<column>\d+) - error: (?P<message>.+)'
    context: [{after: '^[ \xa0]{4,}(?P<detail>\S.*)', until: ' - (?:error|warning|information): ', within: 8, all: true}]
    signature: "{message}\n{detail}"
    advice: Fix the code or its annotations.
    command: pyright {file}
    examples: ['  shop/tax.py:5:9 - error: "rate" is not defined (reportUndefinedVariable)']

  - id: pyrefly.error
    title: 'Pyrefly: {message}'
    category: type
    match: '^ERROR (?:(?P<file>\S{1,400}\.pyi?):(?P<line>\d+):(?P<column>\d+)[\d:-]*: )?(?P<message>.+) \[(?P<rule>[a-z]+(?:-[a-z]+)+)\]$'
    context: [{after: '^ *--> (?P<file>\S{1,400}\.pyi?):(?P<line>\d+):\d+', within: 1}]
    signature: '{rule} {message}'
    advice: Fix the code or its annotations.
    command: pyrefly check {file}
    examples:
      - {log: 'ERROR tax.py:2:12-20: Object of class `int` has no attribute `digest` [missing-attribute]', captures: {line: 2}}
      - {log: "ERROR Object of class `int` has no attribute `digest` [missing-attribute]\n --> tax.py:2:12", captures: {file: tax.py}}

  - id: ty.error
    title: '{rule}: {message}'
    category: type
    match: '^error\[(?P<rule>[a-z]+(?:-[a-z]+)+)\]:? (?P<message>.+)'
    context: [{after: '--> (?P<file>\S{1,400}\.pyi?):(?P<line>\d+):\d+', within: 1, presence: required}]
    advice: Fix the code or its annotations.
    examples: ["error[unresolved-reference]: Name `rate` used when not defined\n --> shop/tax.py:5:9"]

  # Ruff's concise form is the same as flake8's.
  - id: flake8.violation
    title: &rule '{rule}: {message}'
    category: lint
    match: '^\s*(?=(?P<file>\S{1,400}\.py[ix]?):)\S+(?:\.py:|\.pyi:|\.pyx:)(?P<line>\d+):(?P<column>\d+): (?P<rule>[A-Z]{1,5}\d{3,4}) (?:\[\*\] )?(?P<message>.+)'
    signature: &signature '{rule} {message}'
    advice: Fix it, or mark the line with `# noqa` and the rule if it is meant. With Ruff, try `ruff check --fix`.
    examples:
      - log: "./shop/tax.py:1:1: F401 'os' imported but unused"
        captures: {file: ./shop/tax.py, line: 1, rule: F401}

  - id: ruff.violation
    title: *rule
    category: lint
    match: '^\s*--> (?P<file>\S{1,400}\.(?:pyi?|ipynb)):(?:cell \d+:)?(?P<line>\d+):(?P<column>\d+)$'
    context:
      - before: '^(?P<rule>[A-Z]{1,5}\d{3,4}|(?!unformatted|warning|info|error)[a-z-]+(?=:)):? (?:\[\*\] )?(?P<message>.+)'
        within: 1
        presence: required
    signature: *signature
    advice: Fix it by hand if `--fix` cannot.
    command: ruff check --fix {file}
    examples:
      - {log: "F401 [*] `os` imported but unused\n --> shop/tax.py:1:8", captures: {rule: F401, file: shop/tax.py}}

  - id: ruff.unformatted
    title: &unformatted '{file} is not formatted'
    category: lint
    match: ['^Would reformat: (?P<file>.+)', '^unformatted: File would be reformatted']
    context: [{after: '--> (?P<file>[^\s:]+)', within: 1}]
    signature: '{file}'
    advice: &format Run the formatter and commit the result.
    command: ruff format {file}
    examples: ['Would reformat: shop/tax.py', "unformatted: File would be reformatted\n --> shop/tax.py:1:1"]

  - id: ruff.format-diff  # with `--diff`, only the diff names the file
    title: *unformatted
    category: lint
    match: '^--- (?P<file>\S+\.(?:pyi?|ipynb))$'
    context:
      - {after: '^\+\+\+ \S+$', within: 1, presence: required}
      - {after: &reformatted '^\d+ files? would be reformatted', within: 400, presence: required, shared: true}
    block: {until: ['^--- \S+\.(?:pyi?|ipynb)$', *reformatted], within: 400}
    signature: '{file}'
    advice: *format
    command: ruff format {file}
    examples: ["--- shop/tax.py\n+++ shop/tax.py\n@@ -1 +1 @@\n-RATE=20\n+RATE = 20\n\n1 file would be reformatted"]

  - id: black.unformatted
    title: *unformatted
    category: lint
    match: ['^would reformat (?P<file>.+)', '^error: cannot format (?P<file>\S{1,400}): (?P<message>.+)']
    signature: '{file} {message}'
    advice: *format
    command: black {file}
    examples: ['would reformat shop/tax.py']

  - id: isort.unsorted
    title: The imports of {file} are not sorted
    category: lint
    match: '^ERROR: (?P<file>.+) Imports are incorrectly sorted'
    signature: '{file}'
    advice: *format
    command: isort .
    examples: ['ERROR: shop/tax.py Imports are incorrectly sorted and/or formatted.']

  - id: pylint.message
    title: *rule
    category: lint
    match:
      - '^(?=(?P<file>\S{1,400}\.py):)\S+\.py:(?P<line>\d+):(?P<column>\d+): (?P<rule>[CRWEF]\d{4}): (?P<message>.+)'
      - '^(?=(?P<file>\S{1,400}\.py):)\S+\.py:(?P<line>\d+):(?:\d+:)? \[(?P<rule>[CRWEF]\d{4})[^\]]*\] (?P<message>.+)'
    signature: *signature
    advice: 'Fix it, or mark the line with `# pylint: disable` and the rule if it is meant.'
    command: pylint {file}
    examples:
      - 'shop/tax.py:1:0: W0611: Unused import os (unused-import)'
      - 'shop/tax.py:1: [W0611(unused-import), ] Unused import os'

  - id: pylint.module
    title: 'Pylint, in {module}: {message}'
    category: lint
    match: '^\*{13} Module (?P<module>\S+)'
    context: [{after: '^[CRWEF]: *\d+, *\d+: (?P<message>.+)', within: 40, until: '^(?:\*{13}|$)', all: true, presence: required}]
    advice: Fix what Pylint reports.
    command: pylint {module}
    examples: ["************* Module shop.tax\nW:  1, 0: Unused import os (unused-import)"]

  - id: pydocstyle.violation
    title: *rule
    category: lint
    match: '^        (?=(?P<rule>D\d{3}): (?P<message>.+))(?:D10|D20|D21|D30|D40|D41)'
    context: [{before: '^(?P<file>\S{1,400}\.py):(?P<line>\d+) ', within: 1, presence: required}]
    advice: Fix the docstring.
    command: pydocstyle {file}
    examples: ["shop/tax.py:1 at module level:\n        D100: Missing docstring in public module"]

  - id: bandit.issue
    title: *rule
    category: lint
    match: '^>> Issue: \[(?P<rule>B\d+)[^\]]*\] (?P<message>.+)'
    context: [{after: '^\s+Location: (?P<file>\S{1,400}?):(?P<line>\d+)', within: 5}]
    advice: Fix it, or mark the line with `# nosec` and the rule if it is safe.
    command: bandit {file}
    examples: [">> Issue: [B307:blacklist] Use of possibly insecure function.\n   Location: shop/tax.py:4:0"]

  - id: vulture.unused
    title: 'Dead code: {message}'
    category: lint
    match: '^(?P<file>\S{1,400}\.py):(?P<line>\d+): (?P<message>.+) \(\d+% confidence(?:, \d+ lines?)?\)$'
    signature: '{message}'
    advice: Remove it, or add it to Vulture's whitelist if it is used.
    examples: ["shop/tax.py:1: unused import 'os' (90% confidence)"]

  - id: import-linter.broken
    title: '{importer} may not import {imported}'
    category: lint
    match: '^(?P<importer>[\w.]+) is not allowed to import (?P<imported>[\w.]+):$'
    context: [{after: '^[- ] +(?P<chain>[\w.]+ -> [\w.]+)', within: 100, until: '^\w', all: true}]
    advice: Remove the import that it lists, or move the code to a layer that may have it.
    command: lint-imports
    examples: ["shop.model is not allowed to import shop.cli:\n\n- shop.model -> shop.cli (l.1)"]

  - id: deptry.violation
    title: *rule
    category: dependency
    match: '^(?P<file>[^\s:]+)(?::(?P<line>\d+):(?P<column>\d+))?: (?P<rule>DEP00\d) (?P<message>''(?P<name>[^'']+)'' (?:imported |defined as |is defined as ).+)'
    signature: *signature
    advice: Make the declared dependencies agree with what the code imports.
    examples: ["pyproject.toml: DEP002 'rich' defined as a dependency but not used in the codebase"]

  - id: python-lint.summary
    title: A linter found problems
    category: lint
    rank: roll-up
    match:
      - '^\d+ files? would (?:be reformatted|fail to reformat)'
      - '^Oh no! '
      - '^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)'
      - '^\[\*\] \d+ fixable with'
    examples: ['1 file would be reformatted.']

  - id: python-lint.unparsed
    title: A linter could not parse a file
    rank: note
    match: '^(?P<path>\S{1,400}\.py):\d+:\d+: (?:E0001: |E999 )'
    not-run: the linting of {path}
    examples: ['bad.py:1:7: E0001: Parsing failed: ''invalid syntax (bad, line 1)'' (syntax-error)']
