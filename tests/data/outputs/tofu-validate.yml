- pattern: terraform.error
  message: Reference to undeclared input variable
  file: main.tf
  file_line: 2
