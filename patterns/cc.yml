# Compilers for C, C++, CUDA, Cython and Fortran, their linkers, and their linters.
patterns:
  - id: cc.missing-header
    title: Header {header} not found
    category: compile
    match:
      - '^\s*(?:Error: |cargo:warning=)?(?P<file>\S+?):(?P<line>\d+):(?:(?P<column>\d+):)? (?:fatal )?error: (?P<header>\S+): No such file or directory'
      - '^\s*(?:Error: |❌ +|cargo:warning=)?(?P<file>\S+?)[:(](?P<line>\d+)(?:[:,](?P<column>\d+))?\)?: (?:fatal )?error: ''(?P<header>[^'']+)'' file not found'
      - '^\s*(?:\d+>)?(?P<file>\S.*?)\((?P<line>\d+)(?:,(?P<column>\d+))?\) ?: (?:fatal )?error C1083: Cannot open include file: ''(?P<header>[^'']+)'''
    signature: '{header}'
    advice: Check the include path, and that the header is installed.
    examples:
      - log: 'a.cpp:3:10: fatal error: net/Types.hpp: No such file or directory'
        captures: {header: net/Types.hpp, file: a.cpp, line: 3}
      - "a.cpp:3:10: fatal error: 'net/Types.hpp' file not found"
      - log: 'D:\shop\a.cpp(3,10): error C1083: Cannot open include file: ''net/Types.hpp'': No such file or directory'
        captures: {header: net/Types.hpp, line: 3}

  - id: cc.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: >-
      ^\s*(?:Error: |cargo:warning=)?(?P<file>\S+?(?:\.(?:[cChHmS]|cc|cpp|cxx|[ch]\+\+|hh|hpp|hxx|cuh?|mm|in[cl]|[it]pp|tcc|ino|hip|def|xs)|/c\+\+/[\w./]+)):(?P<line>\d+):(?:(?P<column>\d+):)?
      (?:fatal )?error: (?P<message>[‘'](?P<name>\w+)[’'] (?:undeclared|was not declared|is not a member|does not name|has not been declared).*|.*?(?:undeclared
      (?:identifier|function)|no member named|unknown type name|implicit declaration of function) [‘'](?P<name>\w+).*|.+)
    unless: ': error: [A-Z].+ \[(?:[a-z]+[A-Z]\w+|uninitvar|memleak|zerodiv)\]$'  # Cppcheck's
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - "src/price.c:18:12: error: expected ';' before 'return'"
      - log: "src/price.c:18:12: error: 'vat_rate' undeclared (first use in this function)"
        captures: {name: vat_rate, line: 18, column: 12}

  # These two are reported in a library's header, but the mistake is where the project uses the template.
  - id: gcc.template-error
    title: &in-template 'Compile error in a template that {file} uses: {message}'
    category: compile
    match: &in-library '^\s*(?:Error: |cargo:warning=)?/(?:usr|opt|Library|Applications)\S*/include/\S+:\d+:\d+: error: (?P<message>.+)'
    context:
      - before: '^\s*(?:cargo:warning=)?(?P<file>\S+?):(?P<line>\d+):(?P<column>\d+): +required from here$'
        within: 12
        until: ': error: '
        presence: required
        shared: true
    signature: '{message}'
    advice: &check-the-types Check the types that this line gives to the template.
    examples:
      - log: "cart.cc:4:35:   required from here\n/usr/include/c++/12/bits/predefined_ops.h:45:23: error: no match for 'operator<'"
        captures: {file: cart.cc, line: 4}

  - id: clang.template-error
    title: *in-template
    category: compile
    match: *in-library
    context:
      - after: '^\s*(?:cargo:warning=)?(?!/(?:usr|opt|Library|Applications)/)(?P<file>[^\s=]+?):(?P<line>\d+):(?P<column>\d+): note: in instantiation of .* requested here$'
        within: 100
        until: ': error: '
        presence: required
        shared: true
    signature: '{message}'
    advice: *check-the-types
    examples:
      - log: |
          /usr/include/c++/12/bits/stl_construct.h:119:25: error: call to deleted constructor of 'Cart'
          cart.cc:3:53: note: in instantiation of member function 'std::vector<Cart>::vector' requested here
        captures: {file: cart.cc, line: 3}

  - id: msvc.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match:
      - '^\s*(?:\d+>)?(?P<file>\S.*?)\((?P<line>\d+)(?:,(?P<column>\d+))?\) ?: (?:fatal )?error (?P<message>(?:C|RC|A)\d{4}: .+?)(?: \[[^\]]+proj\])?$'
      - '^\s*(?P<file>\S+\.(?:c|cc|cpp|cxx|h|hpp|cuh?))\((?P<line>\d+)(?:,(?P<column>\d+))?\): (?:fatal |catastrophic )?error ?(?:#[\w-]+)?: (?P<message>.+?)(?: \[[^\]]+proj\])?$'
    # C2220 says only that a warning counts as an error.
    context: [{after: ': warning (?P<warning>C\d{4}: .+?)(?: \[[^\]]+proj\])?$', within: 1}]
    signature: '{message} {warning}'
    advice: Fix the first error; later ones often follow from it.
    examples:
      - log: 'D:\shop\price.cpp(18,12): error C2065: ''vat'': undeclared identifier [D:\shop\shop.vcxproj]'
        captures: {message: "C2065: 'vat': undeclared identifier"}
      - 'src/price.cu(18): error: identifier "vat" is undefined'

  - id: gfortran.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^(?:Fatal )?Error: (?P<message>.* at \(1\).*)'
    context: [{before: '^(?P<file>\S+\.[fF]\w*):(?P<line>\d+)[:.]', within: 8, presence: required}]
    advice: Fix the first error; later ones often follow from it.
    examples: ["tax.f90:4:9:\n\nError: Symbol 'vat' at (1) has no IMPLICIT type"]

  - id: gfortran.runtime-error
    title: 'Fortran stopped: {message}'
    category: exception
    match: '^Fortran runtime error: (?P<message>.+)'
    context:
      - {before: '^At line (?P<line>\d+) of file (?P<file>\S+)', within: 1}
      - {after: '^Error termination', within: 2}
    signature: '{message}'
    advice: Run the program locally. Built with `-g -fcheck=all`, it says more.
    examples:
      - log: "At line 4 of file tax.f90\nFortran runtime error: Index '4' of dimension 1 of array 'rates' above upper bound of 3"
        captures: {file: tax.f90, line: 4}

  - id: cython.error
    title: 'Compile error in {file}: {message}'
    category: compile
    match: '^(?P<file>\S+(?:\.pyx|\.pxd|\.pxi)):(?P<line>\d+):(?P<column>\d+): (?P<message>undeclared name not builtin: (?P<name>\w+)|.+)'
    context: [{before: '^\s*Error compiling Cython file:', within: 14, presence: required}]
    signature: '{message}'
    advice: Fix the first error; later ones often follow from it.
    examples: ["Error compiling Cython file:\n    return vat\n           ^\n----\ntax.pyx:2:11: undeclared name not builtin: vat"]

  - id: cc.driver-error
    title: 'The compiler stopped: {message}'
    category: compile
    match:
      - '^\s*(?:\S*[/-])?(?:gcc|g\+\+|c\+\+|cc|cc1|cc1plus|clang|clang\+\+|gfortran)(?:-\d+|\.exe)?: (?:fatal )?error: (?!linker command|unable to execute|.*failed (?:due to|with exit)|Killed)(?P<message>.+)'
      - '^\s*nvcc fatal +: (?P<message>.+)'
      - '^\s*(?:cl : Command line error|c1(?:xx)? : fatal error) (?P<message>.+)'
      - '^\s*(?:\S+: |during .*)internal compiler error: (?!Killed)(?P<message>.+)'
      - '^\s*(?P<file>\S+\.[sS]):(?P<line>\d+): Error: (?P<message>.+)'
    signature: '{message}'
    advice: Check the flags and files given to the compiler, and that this version of it supports them.
    examples:
      - "g++: error: unrecognized command-line option '-std=c++29'"
      - "nvcc fatal   : Unsupported gpu architecture 'compute_30'"
      - "cl : Command line error D8021 : invalid numeric argument '/Wextra'"
      - 'cart.cc:9:1: internal compiler error: in tsubst, at cp/pt.c:1204'
      - "sum.s:4: Error: no such instruction: `addd %eax'"
      - 'c1xx : fatal error C1083: Cannot open source file: ''stock.cpp'': No such file or directory'

  - id: ld.undefined-symbol
    title: 'The linker could not find {symbol}'
    category: compile
    match:
      - ': undefined reference to [`‘''](?P<symbol>(?:\w+::)*(?P<name>\w+).*?)[''’]$'
      - '(?:ld(?:\.lld|64\.lld)?|lld-link|rust-lld|mold): error: (?:\S+: )?undefined (?:hidden )?symbol: (?P<symbol>(?:\w+::)*(?P<name>\w+).*)'
      - '^\s+"(?P<symbol>_?(?:\w+::)*(?P<name>\w+).*)", referenced from:'
      - 'error LNK20(?:01|19): unresolved external symbol (?P<symbol>"[^"]+"|\S+)'
    signature: '{symbol}'
    advice: Define it, or link the file or library that does.
    examples:
      - {log: "main.c:(.text+0x5): undefined reference to `tax'", captures: {name: tax}}
      - 'ld.lld: error: undefined symbol: shop::tax(int)'
      - {log: '  "_tax", referenced from:', captures: {name: tax}}
      - 'main.obj : error LNK2019: unresolved external symbol tax referenced in function main'

  - id: ld.error
    title: 'Link error: {message}'
    category: compile
    match:
      - '\bld(?:\.\w+)?: (?:error: )?(?P<message>(?:cannot find|unable to find library|library not found for|library ''.+'' not found|framework not found|unrecognized option|unknown option).*)'
      - ': (?P<message>multiple definition of [`‘''][^''’]+.)'
      - '(?:^|error: )(?P<message>duplicate symbol:? \S+)'
      - 'error (?P<message>LNK(?!1120|1169|2001|2019)\d{4}: .+?)(?: \[[^\]]+proj\])?$'
      - '(?P<message>relocation \w+ against .* can ?not be used.*|region .* overflowed by \d+ bytes)'
    signature: '{message}'
    advice: Check the libraries and flags given to the linker, and that each symbol is defined once.
    examples:
      - '/usr/bin/ld: cannot find -lbarcode: No such file or directory'
      - "tax.c:(.text+0x0): multiple definition of `tax'; main.o:main.c:(.text+0x0): first defined here"
      - "duplicate symbol '_tax' in:"
      - "LINK : fatal error LNK1104: cannot open file 'barcode.lib'"
      - "ld: region `FLASH' overflowed by 212 bytes"

  - id: ld.missing-shared-library
    title: 'The library {name} could not be loaded'
    category: dependency
    rank: symptom
    match: ['error while loading shared libraries: (?P<name>[^\s:]+)', '^dyld(?:\[\d+\])?: Library not loaded: (?P<name>\S+)']
    signature: '{name}'
    advice: Install the library, or put its folder on the loader's path.
    examples:
      - './till: error while loading shared libraries: libbarcode.so.1: cannot open shared object file'
      - 'dyld[412]: Library not loaded: @rpath/libbarcode.dylib'

  - id: clang-format.violation
    title: '{file} is not formatted'
    category: lint
    match: '^\s*(?P<file>\S+?):(?P<line>\d+):(?P<column>\d+): error: code should be clang-formatted'
    signature: '{file}'
    advice: Format the file, with the version of clang-format that CI uses.
    command: clang-format -i {file}
    examples: ['src/cart.cc:3:9: error: code should be clang-formatted [-Wclang-format-violations]']

  - id: clang-tidy.check
    title: '{rule} in {file}: {message}'
    category: lint
    match:
      - '^\s*(?P<file>\S+?):(?P<line>\d+):(?P<column>\d+): error: (?P<message>.+) \[(?P<rule>[a-z][\w.,-]+),-warnings-as-errors\]$'
      - '^(?P<file>\S+?):(?P<line>\d+):  (?P<message>.+)  \[(?P<rule>(?:whitespace|build|readability|runtime|legal)/\w+)\] \[\d\]$'
    signature: '{rule} {message}'
    advice: Fix it, or mark the line with `NOLINT` and the check's name.
    examples:
      - 'src/cart.cc:3:9: error: use nullptr [modernize-use-nullptr,-warnings-as-errors]'
      - 'src/cart.cc:3:  Missing space before {  [whitespace/braces] [5]'

  - id: cppcheck.error
    title: '{rule} in {file}: {message}'
    category: lint
    match: '^(?P<file>\S+?):(?P<line>\d+):(?P<column>\d+): error: (?P<message>[A-Z].+) \[(?P<rule>[a-z]+[A-Z]\w+|uninitvar|memleak|zerodiv)\]$'
    signature: '{rule} {message}'
    advice: Fix it, or put `// cppcheck-suppress` and the check's name above the line.
    examples: [{log: 'cart.c:1:24: error: Null pointer dereference: rate [nullPointer]', captures: {rule: nullPointer}}]

  - id: cc.failed
    title: Compiling or linking failed
    category: build
    rank: roll-up
    match:
      - '^\s*(?:compilation terminated\.|(?:\d+ warnings? and )?\d+ errors? generated\.|\d+ errors? detected in the compilation of .*)$'
      - '(?:collect2(?:\.exe)?: (?:error: )?ld returned \d|error: linker command failed with exit code|ld: symbol\(s\) not found|error LNK1(?:120|169): )'
      - '^\s*cc1(?:plus)?(?:\.exe)?: (?:all|some) warnings being treated as errors'
    examples: [1 error generated., 'collect2: error: ld returned 1 exit status', 'cc1: all warnings being treated as errors']

  - id: cc.too-many-errors
    title: The compiler gave up on a file
    rank: note
    match: ['^compilation terminated due to -(?:fmax-errors|Wfatal-errors)', 'fatal error: too many errors emitted, stopping now', 'fatal error C1003: error count exceeds']
    not-run: the rest of the compilation
    examples:
      - compilation terminated due to -fmax-errors=1.
      - 'fatal error: too many errors emitted, stopping now [-ferror-limit=]'
      - 'cart.cpp(90): fatal error C1003: error count exceeds 100; stopping compilation'
