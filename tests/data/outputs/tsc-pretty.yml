- pattern: tsc.error
  message: Type 'string' is not assignable to type 'number'.
  file: s/cart.ts
  file_line: 1
- pattern: tsc.missing-name
  message: Cannot find name 'vatRate'. Did you mean 'VarDate'?
  file: s/cart.ts
  file_line: 2
