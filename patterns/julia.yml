patterns:
  - id: julia.test-failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?P<test>.+?): (?:Test Failed|Error During Test) at (?P<file>\S+):(?P<line>\d+)$'
    context: [{after: '^  (?!Test threw exception$)(?P<message>.+)', all: true, within: 4, until: '^\s*Stacktrace:|^\S'}]
    advice: Run the tests locally.
    command: julia --project -e 'using Pkg; Pkg.test()'
    examples: ["tax: Test Failed at /shop/test/runtests.jl:4\n  Expression: total() == 100\n   Evaluated: 90 == 100"]

  - id: julia.error
    title: 'Julia error: {message}'
    category: exception
    rank: symptom
    match: '^ERROR: (?:LoadError: )+(?P<message>.+)'
    unless: 'Some tests did not pass|errored during testing'
    advice: Read the first frame of the stack trace that is in your own code.
    examples: ['ERROR: LoadError: UndefVarError: `rate` not defined']

  - id: julia.missing-package
    title: 'The Julia package {name} is missing'
    category: dependency
    match: '^ERROR: (?:LoadError: )*ArgumentError: Package (?P<name>\w+) not found in current path'
    signature: '{name}'
    advice: Add it to `Project.toml`, and instantiate the project before this step.
    examples: ['ERROR: ArgumentError: Package Taxes not found in current path.']

  - id: julia.unresolved
    title: 'No version of {name} fits'
    category: dependency
    match: 'Unsatisfiable requirements detected for package (?P<name>\w+)'
    advice: Widen the `[compat]` entries in `Project.toml`.
    examples: ['ERROR: Unsatisfiable requirements detected for package Tax [1a2b3c4d]:']

  - id: julia.summary
    title: Julia tests failed
    category: test
    rank: roll-up
    match: '^ERROR: (?:LoadError: )*(?:Some tests did not pass|Package \w+ errored during testing)'
    examples: ['ERROR: Package Shop errored during testing']
