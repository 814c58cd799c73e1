# npm, Yarn, pnpm and Bun, and the tools that run their scripts across a monorepo.
patterns:
  - id: npm.lockfile-stale
    title: The lock file does not match `package.json`
    category: dependency
    match:
      - '`npm ci` can only install packages when your package\.json and package-lock\.json'
      - 'Your lockfile needs to be updated, but yarn was run with'
      - 'YN0028: .*The lockfile would have been (?:modified|created)'
      - 'ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH)'
      - '^error: lockfile had changes, but lockfile is frozen'
    context:
      - {after: '^npm (?:ERR!|error) (?P<detail>(?:Missing|Invalid): .+)', within: 30, all: true}
    advice: Run your package manager's `install` locally, and commit the lock file.
    examples:
      - 'npm error `npm ci` can only install packages when your package.json and package-lock.json or npm-shrinkwrap.json are in sync.'
      - ' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date'

  - id: npm.conflict
    title: ['npm cannot satisfy {wanted}', npm cannot resolve the dependencies]
    category: dependency
    match: '^npm (?:ERR!|error) ERESOLVE (?:unable to resolve|could not resolve)'
    context: [{after: '^npm (?:ERR!|error) (?P<wanted>peer\w* \S+@.+ from .+)', within: 60}]
    advice: Two packages need different versions of a third. Upgrade them together.
    examples: ["npm error ERESOLVE unable to resolve dependency tree\nnpm error peer react@\"^17\" from shop-ui@1.0.0"]

  - id: npm.missing-package
    title: '{name} is not in the registry'
    category: dependency
    match:
      - 'No matching version found for (?P<name>\S+?)\.?(?: |$)'
      - 'No compatible version found: (?P<name>\S+)'
      - '^npm (?:ERR!|error) 404 +(?:The requested resource )?''(?P<name>[^'']+)'' (?:is not in|could not be found)'
      - '^error Couldn''t find (?:any versions for|package) "(?P<name>[^"]+)"'
      - 'YN0082: .*?(?P<name>\S+): No candidates found'
      - '(?:ERR_PNPM_FETCH_404|^error:)\s+GET \S+/(?P<name>[^\s/]+?):? (?:Not Found )?- 404'
    unless: '^🦋'
    context: [{before: '404 Not Found - PUT ', within: 3, presence: forbidden}]
    advice: Check the name and version, and that the job may read the package if it is private.
    examples:
      - {log: 'npm error notarget No matching version found for shop-ui@^9.0.0.', captures: {name: shop-ui@^9.0.0}}
      - "npm ERR! 404  'shop-ui@1.0.0' is not in this registry."
      - {log: 'error: GET https://registry.example.com/shop-ui - 404', captures: {name: shop-ui}}

  # To someone who may not publish a package, a registry says that it does not exist.
  - id: npm.publish-refused
    title: 'The registry refused the package: {message}'
    category: permission
    match:
      - '(?:npm (?:ERR!|error) |while publishing \S+ E)(?P<message>40[134] (?:40[134] )?(?:Not Found|Forbidden|Unauthorized) - PUT .+)'
      - 'npm (?:ERR!|error) (?P<message>This operation requires a one-time password.*)'
    unless: 'previously published version'
    block: {until: 'A complete log of this run', within: 25}
    advice: Check that the job's token, or its trusted publisher, may publish a package of this name.
    examples:
      - 'npm error 404 Not Found - PUT https://registry.example.com/shop'
      - 'npm error This operation requires a one-time password from your authenticator.'

  - id: npm.not-logged-in
    title: The job is not logged in to the package registry
    category: permission
    match:
      - '(?:npm (?:ERR!|error) need auth|ENEEDAUTH) This command requires you to be logged in'
      - 'npm (?:ERR!|error) (?:Unable to authenticate|Incorrect or missing password|40[13] (?:40[13] )?(?:Unauthorized|Forbidden) - GET )|ERR_PNPM_FETCH_40[13]\s'
      - '\bE(?:NONPMTOKEN No|INVALIDNPMTOKEN Invalid) npm token'
    advice: Give the step a valid token, as `NODE_AUTH_TOKEN` with `registry-url` in `setup-node`. A pull request from a fork gets no secrets.
    examples:
      - 'npm error need auth This command requires you to be logged in to https://registry.example.com/'
      - 'npm error 401 Unauthorized - GET https://registry.example.com/shop-ui'
      - '[semantic-release] › ✘  ENONPMTOKEN No npm token specified.'

  - id: npm.missing-script
    title: There is no script {name}
    category: config
    match:
      - '(?:^npm ERR!|^npm error|ERR_PNPM_NO_SCRIPT)\s+[Mm]issing script: "?(?P<name>[^"\s]+)'
      - '^error Command "(?P<name>[^"]+)" not found'
      - 'Couldn''t find a script named "(?P<name>[^"]+)"'
    advice: Add it to `scripts` in `package.json`, or check the step's working directory.
    examples: [{log: 'npm error Missing script: "lint"', captures: {name: lint}}]

  - id: npm.engine
    title: A package needs another version of Node
    category: dependency
    match:
      - '^error .*The engine "\w+" is incompatible with this module'
      - '^npm (?:ERR!|error) (?:engine|notsup) (?:Unsupported(?! platform)|Not compatible)'
    advice: Change the job's version of Node, or use a release of the package that supports it.
    examples: ['error shop-ui@2.0.0: The engine "node" is incompatible with this module. Expected version ">=20".']

  - id: npm.wrong-manager
    title: The job's package manager is not the one that the project asks for
    category: config
    match: ['This project''s package\.json defines "packageManager"', 'This project is configured to use (?:yarn|pnpm|npm)\b', 'ERR_PNPM_(?:BAD_PM_VERSION|UNSUPPORTED_ENGINE)']
    advice: Run `corepack enable` first, or install the version that `package.json` names.
    examples: ['error This project''s package.json defines "packageManager": "yarn@4.1.0".']

  - id: npm.error
    title: 'The package manager failed: {message}'
    category: dependency
    rank: symptom
    explained-by: [network, rate-limit, disk, dependency, compile, config]
    match:
      - '^\s*(?P<message>ERR_PNPM_(?!RECURSIVE_)\w+\s.+)'
      - '^npm (?:ERR!|error) (?P<message>(?:enoent (?:ENOENT|Could not read)|JSON\.parse Unexpected|sha\d+-\S+ integrity checksum failed|could not determine executable|The `npm ci` command can only).*)'
      - '^error An unexpected error occurred: (?P<message>.+)'
      - '^➤ (?P<message>(?:YN0001|YN0009|YN0018|YN0035): .+)'
      - '^gyp ERR! stack (?P<message>Error: (?!.*failed with exit code).+)'
    advice: Run the same command in a clean checkout.
    examples:
      - ' ERR_PNPM_NO_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is absent'
      - "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory"

  # npm's own message comes first, below its code. A package's install script has its error among all that it printed.
  - id: npm.other-error
    title: 'npm failed: {message}'
    category: build
    rank: symptom
    explained-by: &npm-causes [network, rate-limit, disk, dependency, compile, config, permission, test, lint, type]
    match: '^npm error (?!(?:code|errno|syscall|path|dest|command|workspace|location|signal|network|404) |Lifecycle script|Test failed|A complete log|Log files were|process terminated)(?P<message>\w.*)'
    context: [{before: '^npm error(?! (?:code|errno|syscall|path|dest) )', within: 1, presence: forbidden}]
    advice: Run the same command in a clean checkout.
    examples: ["npm error code EUNSUPPORTEDPROTOCOL\nnpm error Unsupported URL Type \"workspace:\": workspace:*", npm error Version not changed]
    counter-examples: ['npm error Lifecycle script `test` failed with error:']

  - id: npm.install-script
    title: 'The install script of {package} failed: {message}'
    category: build
    rank: symptom
    explained-by: *npm-causes
    match: '^npm (?:ERR!|error) (?P<message>\w*Error(?: \[\w+\])?: (?!.*(?:[Cc]ommand failed|exit code)).+|\S+:\d+:\d+: (?:fatal )?error: .+)'
    context: [{before: '^npm (?:ERR!|error) path \S*node_modules[/\\](?P<package>\S+)', within: 400, presence: required, shared: true}]
    advice: Check that the package supports the job's version of Node, and that the runner has what it builds with.
    examples: [{log: "npm error path /shop/node_modules/till\nnpm error Error: no binary for riscv", captures: {package: till}}]

  - id: npm.chatter
    title: A package manager's command failed
    category: build
    rank: roll-up
    match:
      - '^(?:\S{1,80}(?: \S{1,40})?: )?npm (?:ERR!|error)(?: |$)'
      - '^(?:gyp|node-pre-gyp|lerna) ERR! |^🦋 +error(?: npm |$)'
      - '^error: \S+ failed to resolve$'
      - '^(?:\S+: )?error Command failed(?:\.| with)'
      - '\bELIFECYCLE\b|ERR_PNPM_RECURSIVE_'
      - 'YN0000: .*Failed with errors'
      - '^error: script "[^"]+" exited with code'
      - '^ERROR: "[^"]+" exited with \d'
    examples: ['npm ERR! Test failed.  See above for more details.', 'error Command failed.']

  - id: monorepo.task-failed
    title: A task of the monorepo failed
    category: build
    rank: roll-up
    match:
      - 'ERROR:? +(?:command finished with error|run failed: command)'
      - '^\S+#\S+: +(?:ERROR +)?command \(.*\) .* exited \(\d+\)'
      - '^\s*Failed: +\S+#\S+'
      - '\bNX +(?:Running|Ran) targets? .*(?:failed|for )'
      - '^\s*Failed tasks:$'
      - '^\S+ [\w:-]+: Failed$'
      - '^Warning: command ".*" exited with non-zero status code'
    examples: [' ERROR  run failed: command  exited (1)', 'Failed:    web#build']

  - id: pnpm.stopped
    title: pnpm stopped at a failed package
    rank: note
    match: 'ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL'
    not-run: the script in any later packages
    keep-going: Add `--no-bail`.
    examples: [' ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  web@1.0.0 test: `jest`']

  - id: turbo.stopped
    title: Turborepo stopped at a failed task
    rank: note
    match: 'ERROR:? +run failed: command'
    context: [{before: 'command finished with error, but continuing', within: 400, presence: forbidden}]
    not-run: any remaining tasks
    keep-going: Add `--continue`.
    examples: [' ERROR  run failed: command  exited (1)']
    counter-examples: ["web#test:  WARNING  command finished with error, but continuing...\n ERROR  run failed: command  exited (1)"]

  - id: nx.stopped
    title: Nx left tasks out
    rank: note
    match: '^\s*Tasks not run because their dependencies failed'
    context: [{after: '^\s*- (?P<task>\S+)$', within: 2}]
    not-run: ['the tasks that waited for a failed one, such as {task}', the tasks that waited for a failed one]
    examples: [{log: "Tasks not run because their dependencies failed or --nx-bail=true:\n\n- web:test", captures: {task: 'web:test'}}]

  - id: lerna.stopped
    title: Lerna stopped at a failed package
    rank: note
    match: '^lerna ERR! .* exited \d+ in '''
    not-run: the script in any later packages
    keep-going: Add `--no-bail`.
    examples: ['lerna ERR! npm run test exited 1 in ''web''']

  - id: yarn.workspaces
    title: Yarn stops at a failed workspace
    rank: note
    match: ['\byarn workspaces (?:run|foreach) ', '^info Visit \S+/cli/workspaces ']
    not-run: the script in any later workspaces
    examples: ['yarn workspaces run test', 'info Visit https://example.com/docs/cli/workspaces for documentation']

  - id: npm.pretest-failed
    title: The tests did not follow `pretest`
    rank: note
    match: '^> (?:\S+ )?pretest(?: /\S+)?$'
    context: [{after: '^> (?:\S+ )?test(?: /\S+)?$', within: 400, presence: forbidden}]
    not-run: the `test` script
    examples: ["> shop@1.0.0 pretest\n> eslint ."]
    counter-examples: ["> shop@1.0.0 pretest\n> eslint .\n> shop@1.0.0 test"]

  - id: npm.notice
    title: A package manager's warning or help link
    rank: noise
    match: ['^npm (?:WARN|warn) (?:deprecated|optional|notsup|EBADENGINE)', '^npm notice|^➤ YN00(?:02|60|86): |^ WARN +Local package\.json exists', '^info Visit https://yarnpkg']
    examples: ['npm warn deprecated shop-ui@1.0.0: fails on newer browsers']
