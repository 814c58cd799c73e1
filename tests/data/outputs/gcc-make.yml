- pattern: cc.error
  message: ‘vat_rate’ undeclared (first use in this function)
  file: price.c
  file_line: 2
