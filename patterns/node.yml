# Node's own errors, and bundlers.
patterns:
  - id: node.exception
    title: '{exception}: {message}'
    category: exception
    rank: symptom
    match: '^(?:\S{1,80}(?: \S{1,40})?: )?\s*(?:Uncaught |\[cause\]: )?(?P<exception>\w*Error)(?: \[\w+\])?: (?P<message>.+)'
    unless: '^\s*Error: (?:Command failed[: ]|The process .* failed with exit code|Process completed with exit|Failed to collect page data for )'
    context:
      - {after: '^(?:\S{1,80}(?: \S{1,40})?: )?\s+at .*(?::\d+:\d+|<anonymous>)', within: 20, until: '^\s*\w*Error\b', presence: required}
      - {before: '^\s*(?:console\.(?:error|warn|log)\b|std(?:err|out) \| )', within: 1, presence: forbidden}
      - after: '^\s+at (?!.*(?:node_modules|node:|internal/))(?:.* \()?(?:file://)?(?P<file>(?:[A-Z]:)?[^\s:()]+):(?P<line>\d+):\d+\)?$'
        within: 8
        until: '^\S'
      - {after: '^ {0,20}(?P<detail>[-+] .*|\S.* !==? .+)', within: 20, until: '^\s+at ', all: true}
    advice: 'Start at {file}, the first frame of the stack that is in your own code.'
    examples:
      - log: "TypeError: Cannot read properties of null (reading 'sku')\n    at total (web/cart.js:4:9)"
        captures: {exception: TypeError, file: web/cart.js, line: 4}
    counter-examples: ["  console.error\n    Error: no cache\n      at load (web/cart.js:4:9)"]

  - id: node.wrapped-command
    title: A command that Node ran failed
    category: build
    rank: roll-up
    match: '^\s*Error: Command failed[: ]'
    examples: ['Error: Command failed: make prices']

  - id: node.missing-module
    title: Node cannot find {name}
    category: dependency
    rank: symptom
    match: '^(?:\S+: )?\s*(?:Error(?: \[\w+\])?|error): Cannot find (?:module|package) [''"](?P<name>[^''"]+)[''"]'
    unless: '[.-](?:linux|darwin|win32)-(?:x64|arm64)'
    signature: '{name}'
    advice: Correct the path, or add the package to `package.json`. On Linux, the case of a path matters.
    examples: [{log: "Error: Cannot find module './rates'", captures: {name: ./rates}}]

  - id: node.missing-binary
    title: ["The binary {binary} for the runner's platform is not installed", "A package's binary for the runner's platform is not installed"]
    category: dependency
    match: '\bError: Cannot find (?:module ''?(?P<binary>[^\s'']*[.-](?:linux|darwin|win32)-(?:x64|arm64)[\w.-]*\w)|native binding\.)'
    advice: The lock file may lack this platform's optional packages. Make it anew without `node_modules`, and commit it.
    examples: [{log: "Error: Cannot find module '@shop/till-linux-x64-gnu'", captures: {binary: '@shop/till-linux-x64-gnu'}}]

  - id: node.unhandled-rejection
    title: 'A promise was rejected: {message}'
    category: exception
    rank: symptom
    match: 'UnhandledPromiseRejectionWarning: (?P<message>\w*Error.*)'
    signature: '{message}'
    advice: Await the promise, or catch its error.
    examples: ['(node:412) UnhandledPromiseRejectionWarning: TypeError: cart is null']

  - id: bundler.unresolved
    title: The bundler cannot resolve {name}
    category: compile
    match:
      - 'Module not found: (?:Error: )?(?:Can''t resolve|Cannot resolve (?:module|''file'' or ''directory'')) ''?(?P<name>[^''\s]+)'
      - '(?:^|\[ERROR\] |Error: |ERROR: )Could not resolve [''"](?P<name>[^''"]+)[''"](?: from [''"]?(?P<file>[^''"\s]+))?'
      - '(?:Rollup|Rolldown) failed to resolve import "(?P<name>[^"]+)" from "(?P<file>[^"]+)"'
    context:
      - &module {before: '^(?:ERROR\S* in |(?=\./))(?P<file>\S{1,400}?\.\w+)(?:[ :](?P<line>\d+):[\d-]+)?$', within: 1}
    signature: '{name}'
    advice: Correct the import, or add the package to `package.json`. On Linux, the case of a path matters.
    examples:
      - log: "ERROR in ./web/cart.js 3:0-17\nModule not found: Error: Can't resolve './rates' in '/shop/web'"
        captures: {name: ./rates, file: ./web/cart.js, line: 3}
      - 'Could not resolve "./rates" from "web/cart.js"'
      - '[vite]: Rollup failed to resolve import "rates" from "web/cart.js".'

  - id: bundler.missing-export
    title: '{name} is not exported'
    category: compile
    match:
      - '[''"](?P<name>[\w$]+)[''"] is not exported (?:by|from) '
      - 'does not provide an export named ''(?P<name>[\w$]+)'''
    rank: symptom
    advice: Export it, or update the import if it was renamed.
    examples:
      - 'web/cart.js (1:9): "rate" is not exported by "web/tax.js", imported by "web/cart.js".'
      - "SyntaxError: The requested module './tax.js' does not provide an export named 'rate'"

  - id: webpack.module-failed
    title: ['{file} did not build: {message}', 'A module did not build: {message}']
    category: compile
    match: '^\s*Module (?:build|parse) failed(?: \(from \S+\))?:(?: (?P<message>.+))?'
    context: [*module, {after: '^\s*(?P<message>\S.*)', within: 2}]
    advice: Fix the source, or the loader that is set for this kind of file.
    examples: ["ERROR in ./web/cart.js 3:0\nModule parse failed: Unexpected token (3:0)"]

  - id: esbuild.error
    title: 'The bundler failed: {message}'
    category: compile
    match:
      - '^(?P<file>\S{1,400}\.[cm]?[jt]sx?):(?P<line>\d+):(?P<column>\d+): ERROR: (?P<message>.+)'
      - '^\[!\] (?P<message>(?:\(plugin [^)]+\) )?\w*Error: .+)'
    advice: &fix-source Run the build locally, and fix the source that it points to.
    examples:
      - 'web/cart.ts:3:7: ERROR: Expected ";" but found "tax"'
      - '[!] RollupError: Expression expected'

  # Tools that are built on esbuild print all their errors with this mark. Only a bundling error has a place.
  - id: esbuild.report
    title: 'The bundler failed: {message}'
    category: compile
    match: '^\s*[✘X] \[ERROR\] (?P<message>.+)'
    context: [{after: '^\s+(?P<file>\S{1,400}):(?P<line>\d+):\d+:$', within: 2, presence: required}]
    advice: *fix-source
    examples: ["✘ [ERROR] Expected \";\" but found \"tax\"\n\n    web/cart.ts:3:7:"]

  - id: sass.error
    title: 'Sass: {message}'
    category: compile
    match: '^\s*(?:SassError: |(?:Error: )?\[(?:vite:css\] \[)?sass\] |CssSyntaxError: )(?P<message>.+)'
    context:
      - &sass-source {after: '^\s*\d+ +[│|] +(?P<source>.+)', within: 2}
      - {after: &sass-place '^\s+(?P<file>\S{1,400}\.s[ac]ss) (?P<line>\d+):\d+ ', within: 8}
    advice: &fix-stylesheet Fix the stylesheet that it points to.
    examples: ['SassError: Undefined variable.']

  - id: sass.command-error  # its own command does not name itself
    title: 'Sass: {message}'
    category: compile
    match: '^Error: (?P<message>.+\.)$'
    context: [{after: '^ +[╷,]$', within: 1, presence: required}, *sass-source, {after: *sass-place, within: 8, presence: required}]
    advice: *fix-stylesheet
    examples:
      - log: "Error: Undefined variable.\n  ╷\n1 │ a { color: $brand; }\n  │            ^^^^^^\n  ╵\n  cart.scss 1:12  root stylesheet"
        captures: {file: cart.scss, line: 1}

  - id: svelte-check.error
    title: 'svelte-check: {message}'
    category: type
    match: '^Error: (?P<message>.+) \((?:ts|js|svelte|css)\)$'
    context: [{before: '^(?P<file>\S{1,400}):(?P<line>\d+):\d+$', within: 1, presence: required}]
    advice: Fix the component that it points to.
    command: npx svelte-check
    examples: ["src/Cart.svelte:4:9\nError: Cannot find name 'tax'. (ts)"]

  - id: vite.build-failed
    title: 'The build failed: {message}'
    category: build
    rank: symptom
    match: ['^error during build:$', '^> Build error occurred$']
    context:
      - {after: '^(?P<message>\S.*)', within: 2}
      - {after: 'Failed to collect page data for ', within: 2, presence: forbidden}  # its reason is above
    advice: Run the production build locally.
    examples: ["error during build:\n[vite:css] Unknown word"]

  - id: gulp.plugin-error
    title: '{plugin} failed: {message}'
    category: build
    rank: symptom
    match: '^(?:\[[\d:]+\] )?\w*Error in plugin [''"](?P<plugin>[\w@/.-]+)[''"]$'
    context: [{after: '^(?!Message:$)\s*(?P<message>\S.*)', within: 2, presence: required}]
    advice: Run the same gulp task locally.
    examples: [{log: "Error in plugin \"gulp-less\"\nMessage:\n    variable @brand is undefined", captures: {plugin: gulp-less}}]

  - id: gulp.summary
    title: ['The task {task} failed', A task failed]
    category: build
    rank: roll-up
    match: ['^(?:\[[\d:]+\] )?''(?P<task>[^'']+)'' errored after ', '^Warning: Task "(?P<task>[^"]+)" failed\. Use --force', '^Aborted due to warnings\.$']
    examples: ["[10:01:03] 'styles' errored after 210 ms", 'Warning: Task "jshint:all" failed. Use --force to continue.', Aborted due to warnings.]

  - id: next.prerender
    title: Next.js could not prerender {page}
    category: build
    match: 'Error occurred prerendering page "(?P<page>[^"]+)"'
    context: [{after: '^(?P<message>\w*Error: .+)', within: 3}]
    advice: The page threw while it was rendered at build time.
    command: npx next build
    examples: ['Error occurred prerendering page "/cart".']

  - id: angular.error
    title: '{code}: {message}'
    category: compile
    match: '(?:^|\s)(?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+) - error (?P<code>NG\d+): (?P<message>.+)'
    advice: Fix the template or the component that it points to.
    command: npx ng build
    examples: ["Error: src/cart.html:1:1 - error NG8001: 'shop-price' is not a known element"]

  - id: bundler.summary
    title: The build failed
    category: build
    rank: roll-up
    match:
      - '^\s*Failed to compile\.$'
      - '^webpack .*compiled with \d+ error'
      - '^[x✗] Build failed in '
      - '^> Build (?:failed because of webpack errors|error occurred)|^\[?Error: Failed to collect page data for '
    examples: ['Failed to compile.', 'webpack 5.90.0 compiled with 1 error in 126 ms']

  - id: node.closing-chatter
    title: What Node and its test runners print as they end
    rank: noise
    match: ['^Node\.js v\d+\.\d+\.\d+$', '^Ran all test suites', '^\s+throw (?:er|err|error|e|new \w*Error\(.*);']
    examples: ['Node.js v20.11.0']
