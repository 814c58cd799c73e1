# Linters and formatters for JavaScript, TypeScript and CSS.
patterns:
  - id: eslint.error
    title: ['{rule}: {message}', 'ESLint: {message}']
    category: lint
    match:
      - '^(?:\S{1,80}(?: \S{1,40})?:)?\s*(?P<line>\d+):(?P<column>\d+) +error  +(?P<message>\S.*?)(?:  +(?P<rule>[\w@/-]+))?$'
      - '^(?:\S+: )?(?P<line>\d+):(?P<column>\d+)  Error: (?P<message>.+?)(?:  (?P<rule>[\w@/-]+))?$'
      - '^(?P<file>\S{1,400}): line (?P<line>\d+), col (?P<column>\d+), (?!Warning - )(?:Error - )?(?P<message>.+?)(?: \((?P<rule>[\w@/-]+)\))?$'
      - '^(?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+): (?P<message>.+) \[Error/(?P<rule>[\w@/-]+)\]$'
    unless: '  [A-Z]\w+\.[A-Z]\w+$'
    context: &file-above
      - {before: '^(?:\S{1,80}(?: \S{1,40})?: )?\s*(?P<file>(?:[A-Z]:)?[^\s:]{1,400}\.\w+)(?::\d+:\d+)?$', within: 200, until: '^$'}
    signature: &signature '{rule} {message}'
    advice: ['If `--fix` cannot mend {rule}, fix it by hand.', "No rule is named, so check the file's syntax and ESLint's configuration."]
    command: ['npx eslint --fix {file}', 'npx eslint --fix .']
    examples:
      - log: "web/cart.js\n  14:7  error  'tax' is assigned a value but never used  no-unused-vars"
        captures: {file: web/cart.js, line: 14, rule: no-unused-vars}
      - "./app/page.tsx\n4:9  Error: 'tax' is not defined.  no-undef"
      - "web/cart.js: line 4, col 9, Error - 'tax' is not defined. (no-undef)"
      - "web/cart.js:4:9: 'tax' is not defined. [Error/no-undef]"

  - id: eslint.warning
    title: '{rule}: {message}'
    category: lint
    rank: symptom
    match: '^\s+(?P<line>\d+):(?P<column>\d+) +warning  +(?P<message>\S.*?)  +(?P<rule>[\w@/-]+)$'
    context:
      - {after: '^ESLint found too many warnings', within: 100, presence: required}
      - {before: '^(?P<file>(?:[A-Z]:)?[^\s:]{1,400}\.\w+)$', within: 200, until: '^$'}
    signature: *signature
    advice: Warnings count here, since the job sets `--max-warnings`.
    command: npx eslint --fix {file}
    examples: ["  3:1  warning  Unexpected console statement  no-console\n\nESLint found too many warnings (maximum: 0)."]
    counter-examples: ['  3:1  warning  Unexpected console statement  no-console']

  - id: eslint.through-react-scripts
    title: '{rule}: {message}'
    category: lint
    match: '^  Line (?P<line>\d+)(?::(?P<column>\d+))?: +(?P<message>\S.*?)  +(?P<rule>[\w@/-]+)$'
    context:
      - {before: '^Failed to compile\.$', within: 400, presence: required, shared: true}
      - {before: '^(?:\./)?(?P<file>\S{1,400}\.\w+)$', within: 200, until: '^$', shared: true}
    signature: '{rule} {message}'
    advice: Fix it. With `CI` set, the build takes warnings for errors.
    not-run: the build
    examples:
      - log: "Failed to compile.\n\n[eslint]\nsrc/Cart.js\n  Line 3:8:  'tax' is defined but never used  no-unused-vars"
        captures: {file: src/Cart.js, rule: no-unused-vars}
    counter-examples: ["Compiled with warnings.\n\nsrc/Cart.js\n  Line 3:8:  'tax' is defined but never used  no-unused-vars"]

  - id: eslint.crashed
    title: 'ESLint could not run: {message}'
    category: config
    match: '^Oops! Something went wrong! :\('
    context: [{after: '^(?!ESLint: \d)(?P<message>\S.*)', within: 6}]
    advice: Check ESLint's configuration, and that its plugins are installed and suit its version.
    not-run: the linting
    examples: ["Oops! Something went wrong! :(\n\nESLint: 9.1.0\n\nESLint couldn't find an eslint.config.js file."]

  # The same, found by its reason, which is then the line that is shown.
  - id: eslint.crash-reason
    title: 'ESLint could not run: {message}'
    category: config
    match:
      - '^(?P<message>(?:Error: Cannot find (?:module|package) ''(?P<name>[^'']+)''|ESLint couldn''t ).*)'
      - '^(?P<message>\w*Error(?: \[\w+\])?: .+)'
      - '^(?P<message>(?:No files matching the pattern|You are linting|A config object is using) .+)'
    context:
      - {before: '^Oops! Something went wrong! :\(', within: 4, presence: required}
      - {after: '^\s*(?P<detail>\S.*)', within: 10, until: '^$|^\s+at ', all: true}
    not-run: the linting
    advice: Check ESLint's configuration, and that its plugins are installed and suit its version.
    examples:
      - log: "Oops! Something went wrong! :(\n\nESLint: 9.1.0\n\nError: Cannot find module 'eslint-plugin-shop'"
        captures: {name: eslint-plugin-shop}

  - id: eslint.summary
    title: The linter found problems
    category: lint
    rank: roll-up
    match:
      - '^\s*[✖⚠] \d+ problems? \('
      - '^ESLint found too many warnings'
      - '^\s*\d+ errors?(?: and \d+ warnings?)? potentially fixable with'
      - '^Finished in \S+ on \d+ files? with \d+ rules'
    examples: ['✖ 1 problem (1 error, 0 warnings)', Finished in 6ms on 1 file with 96 rules using 2 threads.]

  - id: eslint.unparsed
    title: ESLint could not parse a file
    rank: note
    match: '^\s*\d+:\d+ +error  +Parsing error: '
    not-run: the linting of a file that could not be parsed
    examples: ['  1:12  error  Parsing error: Unexpected token ;']

  - id: standard.error
    title: 'standard: {message}'
    category: lint
    match: '^  (?P<file>\S{1,400}(?:\.js|\.mjs|\.cjs|\.ts)x?):(?P<line>\d+):(?P<column>\d+): (?P<message>.+)'
    context: [{before: '^[\w-]*standard: ', within: 400, until: '^$', presence: required}]
    advice: Fix it by hand if `--fix` cannot.
    command: npx standard --fix
    examples: ["standard: Use JavaScript Standard Style\n  web/cart.js:4:9: Extra semicolon. (semi)"]

  - id: tslint.error
    title: 'TSLint: {message}'
    category: lint
    match: '^ERROR: (?:\((?P<rule>[\w-]+)\) )?(?P<file>\S{1,400}\.tsx?)(?:\[(?P<line>\d+), (?P<column>\d+)\]:|:(?P<line>\d+):(?P<column>\d+) -) (?P<message>.+)'
    advice: Fix it by hand if `--fix` cannot.
    command: npx tslint --fix {file}
    examples: ['ERROR: web/cart.ts:4:9 - Missing semicolon']

  - id: jshint.error
    title: 'JSHint: {message}'
    category: lint
    match: '^>> \d+ errors? in \d+ files?$'
    context:
      - {before: '^\s+\^ (?P<message>.+)', within: 200, until: '^Running "', all: true, presence: required}
      - {before: '^   (?P<file>\S{1,400}\.js)$', within: 200, until: '^Running "'}
    advice: Fix the lines that it points to.
    command: npx jshint {file}
    examples: ["   web/cart.js\n      4 |  var tax = 1\n                      ^ Missing semicolon.\n\n>> 1 error in 3 files"]

  - id: knip.unused
    title: 'Knip: {problem}'
    category: lint
    match: '^(?P<problem>(?:Unused|Unlisted) (?:files|exports|exported types|(?:devD|d)ependencies|binaries)|Unresolved imports) \(\d+\)$'
    context: [{after: '^(?P<detail>\S.*)', within: 100, until: '\(\d+\)$|^$|ELIFECYCLE|exit code', all: true}]
    signature: "{problem}\n{detail}"
    advice: Remove what is unused, declare what is not listed, or ignore it in Knip's settings.
    command: npx knip
    examples: ["Unused exports (1)\nrate  function  web/tax.ts:4:17"]

  - id: stylelint.error
    title: '{rule}: {message}'
    category: lint
    match: '^ {1,8}(?=[ ✖]{0,8}(?P<line>\d+):(?P<column>\d+))(?:\d+:\d+ +)?✖(?: +\d+:\d+)?  +(?P<message>\S.*?)  +(?P<rule>[\w@/-]+)$'
    context: *file-above
    signature: *signature
    advice: Run the project's linter (stylelint or XO) with `--fix`, and mend the rest by hand.
    examples:
      - {log: "web/cart.css\n  2:3  ✖  Unexpected empty block  block-no-empty", captures: {rule: block-no-empty}}

  - id: prettier.unformatted
    title: '{file} is not formatted'
    category: lint
    match: '^(?:\S{1,80}(?: \S{1,40})?: )?\[warn\] (?P<file>\S{1,400}\.\w+)$'
    signature: '{file}'
    advice: Run Prettier and commit the result.
    command: npx prettier --write {file}
    examples: [{log: '[warn] web/cart.js', captures: {file: web/cart.js}}]

  - id: prettier.syntax-error
    title: 'Prettier cannot parse {file}: {message}'
    category: lint
    match: '^\[error\] (?P<file>\S{1,400}): SyntaxError: (?P<message>.+?)(?: \((?P<line>\d+):(?P<column>\d+)\))?$'
    advice: Fix the syntax, or list the file in `.prettierignore`.
    examples: ['[error] web/cart.js: SyntaxError: Unexpected token (4:9)']

  - id: prettier.summary
    title: Files are not formatted
    category: lint
    rank: roll-up
    match: '\[warn\] Code style issues (?:were )?found in '
    examples: ['[warn] Code style issues found in 2 files. Run Prettier with --write to fix.']

  - id: deno.unformatted
    title: Files are not formatted
    category: lint
    match: '^(?:error: )?Found \d+ not formatted files?'
    context: [{before: '^from (?P<files>\S+):$', within: 400, all: true}]
    advice: Run `deno fmt` or `dprint fmt`, and commit the result.
    examples: ["from web/cart.ts:\n\nerror: Found 1 not formatted file in 4 files"]

  - id: biome.error
    title: '{rule}: {message}'
    category: lint
    match: '^(?P<file>[^\s:]+)(?::(?P<line>\d+):(?P<column>\d+))? (?P<rule>lint/\S+|assist/\S+|format|organizeImports|parse) +(?:FIXABLE +)?━━━'
    context: [{after: '^\s+[×✖] (?P<message>.+)', within: 2, presence: required}]
    signature: '{file} {rule} {message}'
    advice: Let Biome fix what it can, and mend the rest by hand.
    command: npx biome check --write {file}
    examples: ["web/cart.js:2:1 lint/suspicious/noDebugger  FIXABLE  ━━━━━━━━━━\n\n  × This is an unexpected use of the debugger statement."]

  - id: oxlint.error
    title: '{rule}: {message}'
    category: lint
    match: '^\s*[×x] (?P<rule>(?:eslint|typescript|oxc|react|unicorn)[\w-]*\([\w/-]+\)): (?P<message>.+)'
    context: [{after: '[╭,][─-]\[(?P<file>[^:]+):(?P<line>\d+):\d+\]', within: 1}]
    advice: Fix it by hand if `--fix` cannot.
    command: npx oxlint --fix
    examples: ['  × eslint(no-debugger): `debugger` statement is not allowed']

  - id: oxlint.annotation  # under GitHub Actions it prints nothing else
    title: 'oxlint: {message}'
    category: lint
    match: '^(?=(?P<file>[^\s:#]+):)\S+?(?:js:|jsx:|ts:|tsx:|\.vue:|\.svelte:)(?P<line>\d+):(?P<column>\d+): (?P<message>.+)'
    context: [{after: '^Found \d+ warnings? and [1-9]\d* errors?\.$', within: 400, presence: required, shared: true}]
    signature: '{message}'
    advice: Fix it by hand if `--fix` cannot.
    command: npx oxlint --fix
    examples: ["web/cart.js:1:1: `debugger` statement is not allowed\n\nFound 0 warnings and 1 error."]

  - id: deno.lint
    title: ['{rule}: {message}']
    category: lint
    match: '^error\[(?P<rule>[a-z]+(?:-[a-z]+)+)\]: (?P<message>.+)'
    context: [{after: '--> (?P<file>\S{1,400}\.[jt]sx?):(?P<line>\d+):\d+', within: 1, presence: required}]
    advice: Fix it by hand if `--fix` cannot.
    command: deno lint --fix
    examples: ["error[no-unused-vars]: `tax` is never used\n --> web/cart.ts:4:7"]
