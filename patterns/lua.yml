patterns:
  - id: lua.error
    title: 'Lua error: {message}'
    category: exception
    rank: symptom
    match: '^(?:.*?\s)?(?P<file>\S+\.lua)(?:"\])?:(?P<line>\d+): (?P<message>.+)'
    context: [{after: '^\s*stack traceback:$', within: 20, until: '\.lua:\d+: ', presence: required}]
    signature: '{message}'
    advice: Read the first frame of the traceback that is in your own code.
    examples:
      - log: "lua: cart.lua:3: attempt to index a nil value (global 'tax')\nstack traceback:"
        captures: {file: cart.lua, line: 3}

  - id: busted.failed
    title: ['{test} failed: {message}', '{test} failed']
    category: test
    match: '^(?:Failure|Error) (?:→|->) (?:\./)?(?P<file>\S+\.lua) @ (?P<line>\d+)$'
    context:
      - {after: '^(?P<test>\S.*)', within: 1}
      - {after: '\.lua:\d+: (?P<message>.+)', within: 2}
      - {after: '^\s*(?:\S+\.lua:\d+: )?(?P<detail>\S.*)', all: true, within: 100, until: '^$|^stack traceback:|^Process completed'}
    identity: '{file} › {test}'
    block: {until: '^$|^Process completed'}
    advice: Run the test locally.
    command: busted {file}
    examples: ["Failure → spec/cart_spec.lua @ 2\ncart adds tax\nspec/cart_spec.lua:3: Expected objects to be equal."]

  - id: busted.tally
    title: Busted's count of tests
    rank: note
    match: '^(?P<passed>\d+) success(?:es)? / (?:0 failures / (?P<failures>\d+) errors?|(?P<failures>\d+) failures? / \d+ errors?) / (?P<skipped>\d+) pending'
    tally: true
    examples: [{log: '4 successes / 0 failures / 0 errors / 0 pending : 0.001 seconds', captures: {passed: 4}}]

  - id: busted.suite-failed
    title: A file or its setup failed before its tests
    rank: note
    match: '^Error (?:→|->) (?:\./)?(?P<path>\S+\.lua)'
    context: [{after: '^suite \S+$|(?:^| )(?:lazy_|strict_)?setup$', within: 1, presence: required}]
    not-run: tests in {path}
    examples: ["Error -> spec/till_spec.lua @ 1\ntill setup"]

  - id: luacheck.warning
    title: 'Luacheck: {message}'
    category: lint
    match: '^    (?P<file>\S+\.lua):(?P<line>\d+):(?P<column>\d+): (?P<message>.+)'
    advice: Fix it, or allow it in `.luacheckrc`.
    command: luacheck {file}
    examples: ["    src/cart.lua:3:7: unused variable 'rate'"]
