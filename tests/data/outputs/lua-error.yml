- pattern: lua.error
  message: attempt to index global 'tax' (a nil value)
  file: cart.lua
  file_line: 2
