# Lines that say where a tool is working. They place a finding's file in the repository, and its command in a folder.
patterns:
  - id: pytest.rootdir
    title: pytest's root folder
    rank: note
    match: '^rootdir: (?P<directory>[^,]+)'
    examples:
      - log: 'rootdir: /home/runner/work/shop/shop/api'
        captures: {directory: /home/runner/work/shop/shop/api}

  - id: vitest.root
    title: Vitest's root folder
    rank: note
    match: '^ ?RUN  v\d[\w.-]* (?P<directory>\S.*)'
    examples: [' RUN  v3.2.7 /home/runner/work/shop/shop/web']

  - id: npm.package-banner
    title: The package whose script is run
    rank: note
    match: '^> (?P<module>@?[\w./-]+)@(?:\d[\w.+-]*)? (?:test|lint|build|check|type|unit|e2e|coverage|format)[\w:-]*(?: (?P<directory>(?:/|[A-Z]:\\).*))?$'
    examples:
      - log: '> @shop/web@1.0.0 test'
        captures: {module: '@shop/web'}
      - '> web@1.0.0 test /home/runner/work/shop/shop/web'

  - id: npm.script-echo
    title: A package's script that starts a known tool
    rank: note
    match:
      - '^[>$] (?P<call>(?:.* )?(?:jest|vitest|_?mocha|tsc|eslint|react-scripts|craco)(?: .*)?)$'
      - '^(?P<directory>[\w@./-]+) [\w:-]+\$ (?P<call>(?:.* )?(?:jest|vitest|_?mocha|tsc|eslint)(?: .*)?)$'
    examples:
      - log: '> mocha spec'
        captures: {call: mocha spec}
      - 'packages/web test$ jest'

  - id: npm.workspace-location
    title: The folder of the package whose script failed
    rank: note
    match: '^npm (?:error|ERR!) path (?P<ended_directory>(?:/|[A-Z]:\\).*)'
    unless: 'node_modules|\.json$'
    examples: [npm error path /home/runner/work/shop/shop/web]

  - id: cargo.local-crate
    title: The folder of one of the repository's crates
    rank: note
    match: '^\s+(?:Compiling|Checking) (?P<defines>[\w-]+) v\d\S* \((?P<directory>(?:/|[A-Z]:\\).*)\)$'
    examples: ['   Compiling shop v0.1.0 (/home/runner/work/shop/shop/shop)']

  - id: cargo.failed-target
    title: The crate and the target that failed
    rank: note
    match:
      - '^error: (?:doc)?test failed, to rerun pass [`''](?P<ended_target>(?:-p (?P<ended_module>[\w-]+) )?--[\w -]+)[`'']'
      - '^error: could not compile `(?P<ended_module>[\w-]+)`'
    examples:
      - log: 'error: test failed, to rerun pass `-p shop --test checkout`'
        captures: {ended_target: -p shop --test checkout, ended_module: shop}
      - 'error: could not compile `shop` (lib) due to 1 previous error'

  - id: maven.goal
    title: The module that a Maven goal works on
    rank: note
    match: '^\[INFO\] --- (?:maven-)?(?P<target>surefire|failsafe|compiler)(?:-plugin)?:\S+ \(.*\) @ (?P<module>[\w.-]+) ---$'
    examples:
      - log: '[INFO] --- surefire:3.5.4:test (default-test) @ cart ---'
        captures: {target: surefire, module: cart}

  - id: gradle.task-heading
    title: The Gradle task whose output follows
    rank: note
    match: '^> Task (?P<target>(?:(?::[\w.-]+)*:(?P<module>[\w.-]+))?:\w*(?:[tT]est|compile)\w*)(?: FAILED)?$'
    examples:
      - log: '> Task :libs:cart:test FAILED'
        captures: {target: ':libs:cart:test', module: cart}
