- pattern: pre-commit.hook-failed
  file: check_cart.py
- pattern: flake8.violation
  message: '''os'' imported but unused'
  file: check_cart.py
  file_line: 1
- pattern: flake8.violation
  message: multiple imports on one line
  file: check_cart.py
  file_line: 1
