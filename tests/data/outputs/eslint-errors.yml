- pattern: eslint.error
  message: '''tax'' is assigned a value but never used'
  file: s/cart.js
  file_line: 1
- pattern: eslint.error
  message: Unexpected 'debugger' statement
  file: s/cart.js
  file_line: 2
