- pattern: busted.failed
  test: "spec/cart_spec.lua › cart adds tax"
  message: Expected objects to be equal.
  file: spec/cart_spec.lua
  file_line: 2
- pattern: busted.failed
  test: "spec/cart_spec.lua › cart pays"
  message: no card
  file: spec/cart_spec.lua
  file_line: 3
