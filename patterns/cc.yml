# gcc, clang and MSVC.
patterns:
  - id: cc.missing-header
    title: Header {header} not found
    category: compile
    match:
      - '^\s*(?P<file>\S+?):(?P<line>\d+):(?:(?P<column>\d+):)? fatal error: (?P<header>\S+): No such file or directory'
      - '^\s*(?P<file>\S+?):(?P<line>\d+):(?:(?P<column>\d+):)? fatal error: ''(?P<header>[^'']+)'' file not found'
    signature: '{header}'
    advice: Check the include path, and that the header is installed.
    examples:
      - log: 'a.cpp:3:10: fatal error: net/Types.hpp: No such file or directory'
        captures: {header: net/Types.hpp, file: a.cpp, line: 3}

  - id: cc.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^\s*(?P<file>\S+?\.(?:c|cc|cpp|cxx|h|hh|hpp|cu|m|mm)):(?P<line>\d+):(?:(?P<column>\d+):)? (?:fatal )?error: (?P<message>.+)'
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - "src/price.c:18:12: error: expected ';' before 'return'"
