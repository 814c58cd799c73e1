- pattern: php.fatal-error
  message: 'Uncaught Error: Class "Tax" not found'
  file: cart.php
  file_line: 1
