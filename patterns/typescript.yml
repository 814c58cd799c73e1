patterns:
  - id: tsc.error
    title: ['{code}: {message}']
    category: type
    match:
      - '^\s*(?:\S{1,80}(?: \S{1,40})?: +|\[\S+\] +)?(?:ERROR in )?(?P<file>[^\s(][^\s]*?)\((?P<line>\d+),(?P<column>\d+)\): error (?P<code>TS\d+): (?P<message>.+)'
      - '^\s*(?:\S{1,80}(?: \S{1,40})?: +|\[\S+\] +)?(?:ERROR in )?(?P<file>\S{1,400}?):(?P<line>\d+):(?P<column>\d+) - error (?P<code>TS\d+): (?P<message>.+)'
      - '^\s*error (?P<code>TS\d+): (?P<message>.+)'
    context:
      - &elaboration {after: '^  +(?P<detail>(?:Types?|Property|Argument|Overload|Object literal) .+)', within: 4, until: '^(?:\S|$)|error TS', all: true}
    signature: &signature "{code} {message}\n{detail}"
    advice: Fix the type error. The compiler shows it locally too.
    command: npx tsc --noEmit
    examples:
      - log: "web/cart.ts(12,7): error TS2322: Type 'string' is not assignable to type 'number'."
        captures: {file: web/cart.ts, line: 12, code: TS2322}
      - log: "web:build: src/cart.ts:12:7 - error TS2554: Expected 2 arguments, but got 1."
        captures: {file: src/cart.ts}
      - "error TS5023: Unknown compiler option 'strickt'."

  - id: tsc.missing-name
    title: TypeScript cannot find {name}
    category: type
    match: '^\s*(?:\S{1,80}(?: \S{1,40})?: +)?(?P<file>\S{1,400}?)[(:](?P<line>\d+)[,:](?P<column>\d+)(?:\):| -) error (?P<code>TS\d+): (?P<message>(?:Cannot find (?:name|module)|.+ has no exported member(?: named)?) ''(?P<name>[^'']+)''.*)'
    signature: '{code} {message}'
    advice: Import or install it, or update its uses if it was renamed.
    command: npx tsc --noEmit
    examples:
      - {log: "web/cart.ts(3,1): error TS2304: Cannot find name 'vatRate'.", captures: {name: vatRate}}

  - id: tsc.through-bundler
    title: ['{code}: {message}', 'Type error: {message}']
    category: type
    match:
      - '^\s*(?=(?P<code>TS\d+): (?P<message>.+))(?:TS1|TS2|TS5|TS6|TS7)'
      - '^(?:\S+: )?Type error: (?P<message>.+)'
    context:
      - before: '(?:^|ERROR in |: )(?P<file>\S{1,400}\.(?:[cm]?[jt]sx?|vue))[:(](?P<line>\d+)[:,]\d+'
        within: 2
      - *elaboration
    signature: *signature
    advice: Fix the type error. The compiler shows it locally too.
    command: npx tsc --noEmit
    not-run: the rest of the build
    examples:
      - "ERROR in src/cart.ts:12:7\nTS2554: Expected 2 arguments, but got 1."
      - log: "./app/page.tsx:4:9\nType error: Type 'string' is not assignable to type 'number'."
        captures: {file: ./app/page.tsx, line: 4}

  - id: deno.type-error
    title: '{code}: {message}'
    category: type
    match: '^(?:error: )?(?P<code>TS\d+) \[ERROR\]: (?P<message>.+)'
    context: [{after: '^ +at (?:file://)?(?P<file>\S{1,400}):(?P<line>\d+):\d+$', within: 8}, *elaboration]
    signature: *signature
    advice: Fix the type error.
    command: deno check {file}
    not-run: the rest of the build
    examples: ['error: TS2554 [ERROR]: Expected 2 arguments, but got 1.']

  - id: tsc.summary
    title: The checker found errors
    category: type
    rank: roll-up
    match:
      - '^\s*Found \d+ errors?(?:\.| in | \(|$)'
      - '^error: Type checking failed'
    examples: ['Found 3 errors in 2 files.']

  # Errors of syntax or of options.
  - id: tsc.stopped
    title: The compiler stopped before checking types
    rank: note
    match: '\berror TS(?:10\d\d|11[0-6]\d|138[12]|143[45]|170\d\d|50\d\d|510\d|6053|2688|18003): '
    not-run: the type checks
    examples: ['b.ts(1,12): error TS1136: Property assignment expected.']
    counter-examples: ['a.ts(1,7): error TS2322: Type ''string'' is not assignable to type ''number''.']

  - id: flow.error
    title: 'Flow: {message}'
    category: type
    match: '^Error [-┈]+ (?P<file>\S{1,400}):(?P<line>\d+):(?P<column>\d+)$'
    context: [{after: '^(?P<message>\S.*)', within: 2}]
    signature: '{message}'
    advice: Fix the type error.
    command: npx flow check
    examples: ["Error ------------- src/cart.js:4:9\n\nCannot call `total` because string is incompatible with number."]
