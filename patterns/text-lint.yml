# Checkers of prose, configuration and commits, and pre-commit, which runs many of them.
patterns:
  - id: markdownlint.violation
    title: &rule '{rule}: {message}'
    category: lint
    match: '^(?P<file>[^\s:]+): ?(?P<line>\d+)(?::(?P<column>\d+))?:?(?: error)? (?=(?P<rule>MD\d{3})\S* (?P<message>.+))MD0'
    signature: &signature '{rule} {message}'
    advice: Fix it by hand if `--fix` cannot.
    command: npx markdownlint-cli --fix {file}
    examples:
      - log: 'README.md:1:1 error MD018/no-missing-space-atx No space after hash on atx style heading'
        captures: {file: README.md, rule: MD018}

  - id: codespell.typo
    title: '{word} may be a typo for {correction}'
    category: lint
    match: '^(?P<file>[^\s:]+):(?P<line>\d+): (?P<word>[\w''-]+) ==> (?P<correction>.+)'
    advice: Correct it, or add the word to the ignore list.
    command: codespell -w {file}
    examples: ['docs/index.rst:4: prise ==> price']

  - id: typos.typo
    title: '{word} may be a typo for {correction}'
    category: lint
    match: '^error: `(?P<word>[^`]+)` should be `(?P<correction>[^`]+)`'
    context: [{after: '(?:-->|╭▸) (?P<file>[^\s:]+)(?::(?P<line>\d+))?', within: 1}]
    advice: Correct it, or add the word to `_typos.toml`.
    command: typos -w {file}
    examples: ["error: `prise` should be `price`\n  --> README.md:4:1"]

  - id: cspell.unknown-word
    title: The spelling checker does not know {word}
    category: lint
    match: '^(?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+) +- (?:Unknown|Forbidden|Misspelled) word \((?P<word>[^)]+)\)'
    advice: Correct it, or add the word to the project's dictionary.
    examples: ['README.md:4:1 - Unknown word (stocktake)']

  - id: sqlfluff.violation
    title: *rule
    category: lint
    match: '^L: +(?P<line>\d+) \| P: +(?P<column>\d+) \| +(?P<rule>\w+) \| (?!WARNING)(?P<message>.+)'
    context: [{before: '^== \[(?P<file>.+)\] FAIL', within: 200}]
    signature: *signature
    advice: Fix it by hand if `sqlfluff fix` cannot.
    command: sqlfluff fix {file}
    examples: ["== [prices.sql] FAIL\nL:   1 | P:   7 | LT01 | Expected only single space."]

  - id: yamllint.error
    title: *rule
    category: lint
    match:
      - '^  (?P<line>\d+):(?P<column>\d+) +error    (?P<message>\S.*?) +\((?P<rule>[a-z-]+)\)$'
      - '^(?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+): \[error\] (?P<message>.+) \((?P<rule>[a-z-]+)\)$'
    context: [{before: '^(?P<file>\S{1,400})$', within: 200, until: '^$'}]
    signature: *signature
    advice: Fix the YAML at that line.
    command: yamllint {file}
    examples:
      - log: "shop.yml\n  2:4       error    too many spaces after colon  (colons)"
        captures: {file: shop.yml, rule: colons}

  - id: yaml.syntax-error
    title: 'The YAML cannot be parsed: {message}'
    category: config
    rank: symptom
    match: '(?P<message>(?:did not find expected \S.*?|could not find expected \S+|found character .*that cannot start any token|mapping values are not allowed in this context)(?: while \w+ [a-z ]+)?) at line (?P<line>\d+) column \d+'
    advice: Check the indentation and quoting at that line. YAML allows no tabs.
    examples: ['(shop.yml): mapping values are not allowed in this context at line 3 column 8']

  - id: taplo.unformatted
    title: '{file} is not formatted'
    category: lint
    match: 'the file is not properly formatted path="(?P<file>[^"]+)"'
    signature: '{file}'
    advice: Format the file, and commit the result.
    command: taplo fmt {file}
    examples: ['ERROR taplo:format_files: the file is not properly formatted path="shop.toml"']

  - id: lintrunner.error
    title: '{file} fails {rule}'
    category: lint
    match: '^>>> Lint for (?P<file>.+):$'
    context:
      - {after: '^  (?:Error|Warning) (?P<rule>\(\w+\) .+)', within: 100, until: &next-file '^\S', all: true}
      - {after: '^    (?P<message>[A-Za-z`''"].*)', within: 100, until: *next-file, all: true}
    signature: "{file}\n{rule}\n{message}"
    advice: Let lintrunner apply its fixes, and mend the rest by hand.
    command: lintrunner -a {file}
    examples: [">>> Lint for shop/tax.py:\n\n  Error (RUFF) F401\n    `os` imported but unused."]

  - id: actionlint.error
    title: 'actionlint: {message}'
    category: lint
    match: '^(?P<file>\.github/workflows/[^\s:]+):(?P<line>\d+):(?P<column>\d+): (?P<message>.+ \[[a-z-]+\])$'
    advice: Fix the workflow at that line.
    command: actionlint {file}
    examples: ['.github/workflows/ci.yml:9:5: unexpected key "step" for "job" section [syntax-check]']

  - id: zizmor.finding
    title: '{rule}: {message}'
    category: audit
    match: '^\s*--> (?P<file>\S*\.github/\S+\.ya?ml):(?P<line>\d+):(?P<column>\d+)$'
    context: [{before: '^(?:error|warning)\[(?P<rule>[a-z-]+)\]: (?P<message>.+)', within: 1, presence: required}]
    advice: Fix the workflow, or mark the line with a `zizmor` ignore comment.
    command: zizmor {file}
    examples: ["error[template-injection]: code injection via template expansion\n  --> .github/workflows/ci.yml:12:9"]

  - id: vale.error
    title: ['{rule}: {message} {rest}', *rule]
    category: lint
    match: '^ (?P<line>\d+):(?P<column>\d+) +error  +(?P<message>\S.*?)  +(?P<rule>[A-Z]\w+\.[A-Z]\w+)$'
    context:
      - {before: '^ (?P<file>\S{1,400}\.\w+)$', within: 200, until: '^$'}
      - {after: '^ {10,}(?P<rest>\S.*)', within: 5, until: '^(?! {10})', all: true}  # of a message that was wrapped
    signature: '{rule} {message} {rest}'
    advice: Reword the text, or add the word to the project's vocabulary.
    command: vale {file}
    examples: [{log: " docs/cart.md\n 4:9  error  Did you really mean 'prise'?  Vale.Spelling", captures: {file: docs/cart.md}}]

  - id: hadolint.violation
    title: *rule
    category: lint
    match: '^(?P<file>[^\s:]+):(?P<line>\d+) (?=(?P<rule>\w\w\d{4}) (?:\w+: )?(?P<message>.+))(?:DL1|DL3|DL4|SC1|SC2)'
    signature: *signature
    advice: Fix it, or put a `# hadolint ignore` comment above the line if it is meant.
    command: hadolint {file}
    examples: ['Dockerfile:3 DL3008 warning: Pin versions in apt get install.']

  - id: commitlint.violation
    title: 'A commit message breaks {rule}: {message}'
    category: lint
    match: '^✖   (?=(?P<message>.+) \[(?P<rule>[a-z-]+)\]$)'
    context: [{before: '^⧗ +input: (?P<subject>.+)', within: 30}]
    advice: Reword the commit, and force-push.
    examples: ["⧗   input: Add tax\n✖   type may not be empty [type-empty]"]

  # A hook whose output no other pattern knows is a finding of its own, so that another hook's cannot hide it.
  - id: pre-commit.hook-failed
    title: The hook {hook} failed
    category: lint
    match: '^(?P<label>\S.*?)\.\.\.Failed$'
    context:
      - {after: '^- hook id: (?P<hook>\S+)', within: 1}
      - after: '^\S+\.pyi?:\d+:(?:\d+:)? (?:error:|[A-Z]+\d{3})|^\s*--> \S+\.py:|^ERROR \S+\.pyi?:\d+:| ==> |^\s+\d+:\d+ +error  '
        within: 40
        until: &next-hook '\.\.\.(?:\(no files to check\))?(?:Passed|Failed|Skipped)$|^pre-commit hook\(s\) made changes|^Process completed with'
        presence: forbidden
      - {after: '^(?:Fixing|reformatted) (?P<file>\S{1,400})$', within: 40, until: *next-hook}
      - {after: '^(?!- (?:hook id|duration))\s*(?P<output>\S.*)', within: 40, until: *next-hook, all: true}
    signature: "{label}\n{output}"
    advice: Run the hook locally. Fix what it reports, or commit what it changes.
    command: ['pre-commit run {hook} --all-files', 'pre-commit run --all-files']
    examples:
      - log: "trim trailing whitespace......Failed\n- hook id: trailing-whitespace\n- exit code: 1\n\nFixing README.md"
        captures: {hook: trailing-whitespace, file: README.md}

  - id: pre-commit.heading
    title: What pre-commit prints above a hook's output
    rank: noise
    match: '^- (?:hook id|exit code|duration): |^- files were modified by this hook$'
    examples: ['- hook id: check-yaml']

  - id: pre-commit.summary
    title: A pre-commit hook failed
    category: lint
    rank: roll-up
    match: ['^\S.*\.\.\.Failed$', '^pre-commit hook\(s\) made changes']
    examples: ['pre-commit hook(s) made changes.']

  - id: pre-commit.fail-fast
    title: pre-commit stops at a failed hook
    rank: note
    match: 'pre-commit run (?:[^\s&|;]+ +)*?--fail-fast\b'
    not-run: the hooks after the first failure
    keep-going: Leave out `--fail-fast`.
    examples: ['pre-commit run --all-files --fail-fast']
