- pattern: phpcs.violation
  message: Expected 1 space(s) after IF keyword; 0 found
  file: cart.php
  file_line: 2
