patterns:
  - id: ocaml.error
    title: 'OCaml compile error: {message}'
    category: compile
    match: '^(?:# )?File "(?P<file>[^"]+)", lines? (?P<line>\d+)(?:-\d+)?, characters (?P<column>\d+)-\d+:$'
    context:
      - {after: '^(?:# )?Error(?: \(.*?\))?: (?P<message>.+)', within: 14, until: '^(?:# )?(?:File "|Warning )', presence: required}
      - {after: '^(?:# )? {7,}(?P<detail>[^\s^].*)', all: true, within: 14, until: '^(?:# )?File "|^$'}
    signature: "{message}\n{detail}"
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: "File \"lib/cart.ml\", line 2, characters 12-16:\nError: Unbound value rate"
        captures: {message: Unbound value rate}

  - id: opam.failed
    title: 'opam: {message}'
    category: dependency
    rank: symptom
    explained-by: [compile, test, network]
    match: '^\[ERROR\] (?P<message>The compilation of \S+ failed|Package conflict!|No package named \S+ found)'
    context: [{after: '^\s+(?:\*|-) (?P<detail>.+)', all: true, within: 5}]
    advice: Check the package's constraints against this compiler version.
    examples: ['[ERROR] No package named tax found.']
