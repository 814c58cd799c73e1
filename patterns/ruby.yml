# Ruby itself, Bundler, Rake and RuboCop. The test runners are in ruby-tests.yml.
patterns:
  - id: ruby.load-error
    title: 'Ruby cannot load {name}'
    category: dependency
    rank: symptom
    match: 'cannot load such file -- (?P<name>\S+)'
    signature: '{name}'
    advice: Check the path, or add the gem to the Gemfile. Gems that left the standard library must be listed too.
    examples:
      - log: "cart.rb:1:in `require': cannot load such file -- tax (LoadError)"
        captures: {name: tax}

  - id: ruby.syntax-error
    title: 'Ruby syntax error: {message}'
    category: compile
    match: '(?:^|\s)(?P<file>\S+\.(?:rb|rake|gemspec)):(?P<line>\d+): (?P<message>syntax errors?(?:,| found).*)'
    context: [{after: '^\s+\| +\^~* (?P<detail>.+)'}]
    signature: '{message} {detail}'
    advice: Check the syntax against the oldest Ruby that the project supports.
    command: ruby -c {file}
    examples: ["cart.rb:4: syntax error, unexpected end-of-input, expecting `end'"]

  - id: ruby.exception
    title: '{exception}: {message}'
    category: exception
    rank: symptom
    match: '^\s*(?P<file>\S+?):(?P<line>\d+):in [`''][^'']+'': (?P<message>(?:undefined (?:local variable or )?method [`''](?P<name>[^'']+))?.*) \((?P<exception>[A-Z][\w:]*)\)$'
    unless: 'cannot load such file'
    signature: '{exception} {message}'
    advice: &backtrace Read the first frame of the backtrace that is in your own code.
    examples:
      - log: "cart.rb:2:in `total': undefined method `price' for nil:NilClass (NoMethodError)"
        captures: {exception: NoMethodError, name: price, line: 2}

  - id: ruby.reported-exception
    title: '{exception}: {message}'
    category: exception
    rank: symptom
    match: '^\s*(?P<exception>[A-Z][\w:]*(?:Error|Exception|Invalid|NotFound)): (?P<message>.+)'
    context: [{after: '^\s*(?P<file>\S+):(?P<line>\d+):in [`'']', within: 3, presence: required}]
    advice: *backtrace
    examples: ["rake aborted!\nShop::PriceError: no prices\n/shop/Rakefile:4:in `block in <top (required)>'"]

  - id: rake.aborted
    title: 'Rake failed: {message}'
    category: exception
    rank: hint  # a task's own words, which may only wrap the real failure
    match: '^\s*(?:rake|rails|bin/rails) aborted!$'
    context:
      - {after: '^\s*(?!Command failed|[\w:]+(?:Error|Exception|Invalid|NotFound): )(?P<message>\S.*)', within: 1, presence: required}
    advice: *backtrace
    examples:
      - log: "rake aborted!\nDon't know how to build task 'tset'"
        captures: {message: "Don't know how to build task 'tset'"}
    counter-examples: ["rake aborted!\nCommand failed with status (1)"]

  - id: rake.wrapper
    title: Rake failed
    category: build
    rank: roll-up
    match: '^\s*(?:rake|rails|bin/rails) aborted!$'
    context:
      - {after: '^\s*(?:Command failed|[\w:]+(?:Error|Exception|Invalid|NotFound): )', within: 1, presence: required}
    examples: ["rake aborted!\nCommand failed with status (1)"]

  - id: rake.cannot-start
    title: 'Rake cannot start: {message}'
    category: config
    match: "^(?P<message>No Rakefile found|Don't know how to build task '[^']+')"
    advice: Check the working directory and the task's name. `rake --tasks` lists them.
    examples: ["Don't know how to build task 'tset' (See the list of available tasks with `rake --tasks`)"]

  - id: bundle.unresolved
    title: 'Bundler: {message}'
    category: dependency
    match:
      - '^\s*(?P<message>Could not find (?:gem ''(?P<name>[\w.-]+)|(?P<name>[\w.-]+?)-\d\S* in |compatible versions).*)'
      - '^\s*(?P<message>Bundler could not find compatible versions for gem "(?P<name>[^"]+)")'
      - '(?P<message>(?:can''t find gem|Could not find a valid gem) ''?(?P<name>[\w.-]+).*)'
      - '^\s*(?P<message>\S+ requires (?:[Rr]uby|[Rr]uby[Gg]ems) version [<>=~].*)'
      - '^(?P<message>Your Ruby version is \S+, but your Gemfile specified .+|Could not locate Gemfile.*)'
    context: [{after: '^(?:Because |So, because |    )(?P<detail>\S.*)', all: true, within: 8}]
    advice: Check the gem's version in the Gemfile, and that it supports this Ruby.
    examples:
      - log: "Could not find gem 'tax (= 9)' in locally installed gems."
        captures: {name: tax}
      - 'tax-9.0.0 requires ruby version >= 3.2, which is incompatible with the current version'

  - id: bundle.stale-lockfile
    title: Gemfile.lock is out of date
    category: dependency
    match:
      - '^(?:The dependencies in your gemfile changed|The gemspecs for path gems changed|You are trying to install in deployment mode after changing)'
      - '^Your bundle only supports platforms '
    context: [{after: '^\* (?P<detail>.+)', all: true, within: 15}]
    advice: Run `bundle lock`, adding the runner's platform if it is missing, and commit `Gemfile.lock`.
    examples: ["The dependencies in your gemfile changed, but the lockfile can't be updated because frozen mode is set"]

  - id: bundle.install-failed
    title: 'The gem {gem} failed to install'
    category: dependency
    rank: symptom
    explained-by: [compile, dependency, network, rate-limit, disk]
    match: ['^\s*An error occurred while installing (?P<gem>\S+ \(\S+\))', '^ERROR:  Error installing (?P<gem>\S+):']
    context:
      - {before: '^\s*(?P<detail>(?:checking for .*\.\.\. no|Can.t find |Could not find |mkmf\.rb can.t ).*)', until: 'Failed to build gem native', within: 150, all: true}
    advice: A native extension usually lacks a system library. Its build output is nearby.
    examples: ['An error occurred while installing tax (9.0.0), and Bundler cannot continue.']

  - id: rubocop.offense
    title: ['{rule}: {message}', '{message}']
    category: lint
    match:
      - '^(?P<file>[^\s:]+):(?P<line>\d+):(?P<column>\d+): (?:C: |W: |E: |F: |R: )(?:\[Correctable\] )?(?P<rule>[A-Z]\w+(?:/\w+)+): (?P<message>.+)'
      - '^(?P<file>\S+\.rb):(?P<line>\d+):(?P<column>\d+): [CWEF]: (?![\w/]+: |\[Correct)(?P<message>.+)'
      - '^\s*(?:(?P<file>\S+):(?P<line>\d+):(?P<column>\d+): )?(?P<rule>(?:Style/|Layout/|Lint/|Metrics/|Naming/|Rails/|RSpec/|Performance/)\w+): (?P<message>.+)'
    unless: 'has the wrong namespace|# (?:new in|\()|: *(?:true|false)$'
    signature: '{rule} {message}'
    advice: RuboCop corrects most offenses itself.
    command: ['bundle exec rubocop -a {file}', bundle exec rubocop -a]
    examples:
      - log: 'lib/cart.rb:3:9: C: [Correctable] Style/StringLiterals: Prefer single-quoted strings.'
        captures: {rule: Style/StringLiterals, line: 3}
      - 'lib/cart.rb:3:81: C: Line is too long. [90/80]'
      - '  lib/cart.rb:3:5: Lint/UselessAssignment: Useless assignment to variable - tax.'

  - id: simplecov.too-low
    title: 'Coverage is {actual}, below {minimum}'
    category: coverage
    rank: symptom
    explained-by: test
    match: '[Cc]overage \((?P<actual>[\d.]+%)\) is below the expected minimum coverage \((?P<minimum>[\d.]+%)\)'
    advice: Add tests for the new code.
    examples: ['Line coverage (88.20%) is below the expected minimum coverage (90.00%).']

  - id: ruby.summary
    title: A Ruby task failed
    category: build
    rank: roll-up
    match:
      - '^Command failed with status \(\d+\)'
      - '^\d+ files? inspected, [1-9]\d* offenses? detected'
      - '^(?:RuboCop failed!|Tasks: TOP => |\(See full trace by running task with --trace\)|bundler: failed to load command: )'
      - '^\S*ruby -I\S+ .* failed$'
      - 'ERROR: Failed to build gem native extension|^\s*(?:\*\*\* extconf\.rb failed|extconf failed, exit code|Could not create Makefile due to|To see why this extension failed)'
    examples: ['12 files inspected, 3 offenses detected']
