- pattern: go.compile-error
  message: 'imported and not used: "os"'
  file: bad/bad.go
  file_line: 2
- pattern: go.compile-error
  message: 'undefined: vatRate'
  file: bad/bad.go
  file_line: 3
