patterns:
  - id: protobuf.error
    title: '{file}: {message}'
    category: compile
    match: '^(?:Error: )?(?P<file>\S{1,400}\.proto):(?P<line>\d+):(?P<column>\d+): ?(?![Ww]arning| warning)(?P<message>\S.*)'
    unless: 'Import \S+ (?:is unused|but not used)'
    advice: Fix the definition. `protoc`, `buf lint` or `buf breaking` shows it locally.
    examples: ['shop/cart.proto:4:3: "Price" is not defined.']
    counter-examples: ['shop/cart.proto:2:1: warning: Import tax.proto is unused.']
