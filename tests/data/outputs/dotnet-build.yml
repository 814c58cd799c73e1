- pattern: dotnet.compile-error
  message: The name 'rate' does not exist in the current context
  file: Cart.cs
  file_line: 2
- pattern: dotnet.compile-error
  message: Cannot implicitly convert type 'int' to 'string'
  file: Cart.cs
  file_line: 3
