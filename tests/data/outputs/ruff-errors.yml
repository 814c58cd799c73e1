- pattern: ruff.violation
  message: '`os` imported but unused'
  file: check_cart.py
  file_line: 1
