- pattern: luacheck.warning
  message: unused variable rate
  file: cart.lua
  file_line: 1
- pattern: luacheck.warning
  message: accessing undefined variable tax
  file: cart.lua
  file_line: 2
