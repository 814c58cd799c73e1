- pattern: mypy.error
  message: Incompatible types in assignment (expression has type "str", variable has type "int")  [assignment]
  file: check_cart.py
  file_line: 5
