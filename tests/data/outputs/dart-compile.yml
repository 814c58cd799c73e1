- pattern: dart.error
  message: Undefined name 'rate'.
  file: cart.dart
  file_line: 2
