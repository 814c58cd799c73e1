patterns:
  - id: nix.hash-mismatch
    title: 'The hash of {derivation} is out of date'
    category: dependency
    match: "hash mismatch in fixed-output derivation '/nix/store/\\w+-(?P<derivation>[^']+)\\.drv'"
    context: [{after: '^\s+got: +(?P<got>\S+)', within: 4}]
    signature: '{derivation} {got}'
    advice: If you changed that source, replace the hash with the one after `got:`.
    examples: ["error: hash mismatch in fixed-output derivation '/nix/store/abc-shop-vendor.drv':"]

  - id: nix.evaluation
    title: 'Nix cannot evaluate: {message}'
    category: config
    match: "^\\s*error: (?P<message>syntax error, unexpected .+, expecting .+|undefined variable '.+|attribute '.+' missing|infinite recursion encountered|flake '.+' does not provide attribute .+|The option `.+|Package ‘.+ refusing to evaluate.*)"
    context: [{after: '^\s+at (?P<file>\S+\.nix):(?P<line>\d+):', within: 2}]
    advice: Evaluate it locally with `--show-trace`. A flake sees only the files that Git tracks.
    examples: ["       error: undefined variable 'tax'"]

  - id: nix.build-failed
    title: '{derivation} failed to build'
    category: build
    rank: symptom
    generic: true
    match: "error: (?:builder for|Cannot build) '/nix/store/\\w+-(?P<derivation>[^']+)\\.drv'"
    context: [{after: 'Reason: \d+ dependenc', within: 1, presence: forbidden}]
    signature: '{derivation}'
    advice: Build with `-L` to get its whole log.
    examples: ["error: builder for '/nix/store/abc-shop-1.0.drv' failed with exit code 2;"]

  - id: nix.summary
    title: The Nix build failed
    category: build
    rank: roll-up
    match: "^error: (?:\\d+ dependencies of derivation '|build of '/nix/store|Cannot build '/nix/store)"
    examples: ["error: 1 dependencies of derivation '/nix/store/abc-shop.drv' failed to build"]
