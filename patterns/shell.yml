# Shells and the commands that come with them. A script may carry on past most of these, so they are symptoms.
patterns:
  - id: shell.command-not-found
    title: The command {name} was not found
    category: config
    rank: symptom
    match:
      - '^\s*(?:(?P<file>\S{1,400}): (?:eval: )?(?:line (?P<line>\d+): )?)(?P<name>[^\s:]+): [Cc]ommand not found$'
      - '^\s*(?P<file>\S{1,400}): (?P<line>\d+): (?:\S+: )?(?P<name>[^\s:]+): not found$'
      - '^\S+ command not found: (?P<name>\S+)'
      - '^(?:/usr/bin/)?env: [‘'']?(?P<name>[^\s:’'']+)[’'']?: No such file or directory'
      - '^''(?P<name>[^'']+)'' is not recognized as an internal or external command'
      - 'The term ''(?P<name>[^'']+)'' is not recognized as'
    signature: '{name}'
    advice: Install it in an earlier step, or correct its name or the `PATH`.
    examples:
      - {log: 'ci/build.sh: line 4: stocktake: command not found', captures: {name: stocktake, line: 4}}
      - {log: 'sh: 1: eslint: not found', captures: {name: eslint}}
      - 'zsh:1: command not found: stocktake'
      - "/usr/bin/env: 'python': No such file or directory"
      - "'stocktake' is not recognized as an internal or external command,"
      - "stocktake: The term 'stocktake' is not recognized as a name of a cmdlet"

  - id: shell.missing-file
    title: '{name} does not exist'
    category: config
    rank: symptom
    match:
      - '^(?:\S+: line \d+|\S*sh): (?:cd: |pushd: |source: )?(?P<name>[^:]+): No such file or directory$'
      - '^(?:\S*/)?(?:cp|mv|rm|ls|cat|chmod|chown|ln|sed|grep|find|tar|touch|mkdir|stat|head|tail|diff|install|cd|du)(?: \(child\))?: (?:(?:cannot|can''t|failed to) [a-z ]+? )?[‘''`"]?(?P<name>[^\s’''"]+?)[’''"]?: (?:Cannot \w+: )?No such file or directory$'
      - '^\S+: \d+: cd: can''t cd to (?P<name>.+)'
      - 'Cannot find path ''(?P<name>[^'']+)'' because it does not exist'
    advice: Check the path and the working directory, and that an earlier step makes it.
    examples:
      - {log: 'ci/build.sh: line 4: cd: web: No such file or directory', captures: {name: web}}
      - {log: "cp: cannot stat 'dist/shop.js': No such file or directory", captures: {name: dist/shop.js}}

  - id: shell.permission-denied
    title: The job may not use {path}
    category: permission
    rank: symptom
    match:
      - '^(?:\S+: (?:line )?\d+|\S*sh): (?P<path>[^:]+): Permission denied$'
      - '^(?:cp|mv|rm|mkdir|touch|chmod|chown|ln|tee): (?:[a-z ]+ )?[‘''`]?(?P<path>[^\s’'']+?)[’'']?: (?:Permission denied|Operation not permitted)$'
    advice: If it is a script, commit it as executable with `git update-index --chmod=+x`. Otherwise check who owns it.
    examples: ['bash: ./ci/build.sh: Permission denied', "mkdir: cannot create directory '/opt/shop': Permission denied"]

  - id: shell.script-error
    title: 'The script failed: {message}'
    category: config
    rank: symptom
    match:
      - '^(?P<file>\S{1,400}): (?:-c: |eval: )?line (?P<line>\d+): (?P<message>.*(?:syntax error|unexpected EOF while|unbound variable|bad substitution|ambiguous redirect|cannot execute|Argument list too long).*)'
      - '^(?P<file>\S{1,400}): (?P<line>\d+): (?P<message>(?:Syntax error: |Bad substitution|set: Illegal option|\w+: parameter not set).*)'
      - '^\S+: (?P<message>.*: bad interpreter: .+)'
    advice: Check the line, that the script runs in the shell it was written for, and that it has Unix line endings.
    examples:
      - 'ci/build.sh: line 4: RATE: unbound variable'
      - 'ci/build.sh: 4: Syntax error: "(" unexpected'

  - id: powershell.error
    title: 'PowerShell: {message}'
    category: exception
    rank: symptom
    match: '^(?P<source>\S+): (?P<file>.+(?:\.ps1|\.psm1)):(?P<line>\d+)$'
    context:
      - {after: '^\s+\| (?P<message>[^\s~].*)', within: 8, until: '^(?!(?:Line|[\s\d]+) \|)', all: true, presence: required}
    advice: Fix the command that the marks point to.
    examples: ["Exception: ci/build.ps1:2\nLine |\n   2 |  throw 'no rates'\n     |  ~~~~~\n     | no rates"]

  - id: powershell.classic-error
    title: 'PowerShell: {message}'
    category: exception
    rank: symptom
    match: '^At (?P<file>.+):(?P<line>\d+) char:\d+$'
    context: [{before: '^(?P<message>\S.*)', within: 1}]
    advice: Fix the command that the marks point to.
    examples: ["no rates\nAt ci/build.ps1:2 char:1"]

  - id: pester.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^\s*\[-\] (?P<test>.+?) [\d.]+m?s(?: \(\S+\))?$'
    context: [{after: '^\s+(?P<message>\S.*)', within: 1}]
    advice: Run the test locally with `Invoke-Pester`.
    examples: ["  [-] adds tax 12ms (10ms|2ms)\n   Expected 100, but got 90."]

  - id: shellcheck.finding
    title: '{rule}: {message}'
    category: lint
    match:
      - '^\s*\^(?:-*\^|--) (?=(?P<rule>SC\d+)(?: \(\w+\))?: (?P<message>.+))(?:SC1|SC2|SC3)'
      - '^(?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+): (?:error|warning|note): (?P<message>.+) \[SC(?P<rule>\d+)\]$'
    context: [{before: '^In (?P<file>.+) line (?P<line>\d+):$', within: 8}]
    signature: '{rule} {message}'
    advice: Fix it, or put a `# shellcheck disable` comment above the line if it is meant.
    command: shellcheck {file}
    examples:
      - log: "In ci/build.sh line 2:\necho $1\n     ^-- SC2086 (info): Double quote to prevent globbing."
        captures: {file: ci/build.sh, line: 2, rule: SC2086}

  - id: shfmt.unformatted
    title: '{file} is not formatted'
    category: lint
    match: '^--- (?P<file>\S{1,400}\.(?:sh|bash|bats))\.orig$'
    signature: '{file}'
    advice: Run the formatter and commit the result.
    command: shfmt -w {file}
    examples: ['--- ci/build.sh.orig']
