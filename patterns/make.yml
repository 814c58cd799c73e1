# Build systems for native code: make, ninja, CMake, Meson and autotools.
patterns:
  - id: make.failed
    title: 'make failed at {target}'
    category: build
    rank: roll-up
    match: '^\s*(?:g|mingw32-)?make(?:\.exe)?(?:\[\d+\])?: \*\*\* \[(?:\S+: ?(?:\d+: )?)?(?P<target>[^\]]+)\] Error \d+'
    unless: '\(ignored\)$'
    context: [{before: &ctest-failed '^Errors while running CTest', within: 6, presence: forbidden}]
    advice: &above The cause is in the output above this line.
    examples: [{log: 'make: *** [Makefile:30: site] Error 1', captures: {target: site}}]

  # CMake's `test` target has one command, so nothing is left undone.
  - id: make.ctest-failed
    title: Tests failed
    category: test
    rank: roll-up
    match: '^g?make(?:\[\d+\])?: \*\*\* \[.+\] Error \d+$'
    context: [{before: *ctest-failed, within: 6, presence: required, shared: true}]
    examples: ["Errors while running CTest\nmake: *** [Makefile:71: test] Error 8"]

  - id: make.summary
    title: ['The build failed at {target}', The build failed]
    category: build
    rank: roll-up
    match:
      - '^\s*(?:g|mingw32-)?make(?:\.exe)?(?:\[\d+\])?: \*\*\* (?:Waiting for unfinished|Deleting file)'
      - '^\s*\S+:\d+: recipe for target .(?P<target>.+). failed$'
      - '^\s*g?make(?:\[\d+\])?: Target .* not remade because of errors'
      - '^\s*ninja: build stopped: '
      - '^\s*FAILED: (?:\[code=\d+\] )?(?P<target>\S*[/.]\S+)(?: \S*[/.]\S+)*$'
      - '^NMAKE : fatal error U1077'
      - '^\s*(?:-- Configuring incomplete, errors occurred|CMake Generate step failed|See also ".*CMake\w+\.log"|A full log can be found at )'
    advice: *above
    examples:
      - "Makefile:30: recipe for target 'site' failed"
      - "make: Target 'all' not remade because of errors."
      - 'ninja: build stopped: subcommand failed.'
      - 'FAILED: src/cart.o'
      - "NMAKE : fatal error U1077: 'cl' : return code '0x2'"
      - '-- Configuring incomplete, errors occurred!'

  - id: make.no-rule
    title: 'Nothing makes {name}'
    category: build
    match:
      - 'make(?:\[\d+\])?: \*\*\* No rule to make target [`''‘](?P<name>[^''’]+)'
      - '^\s*ninja: error: (?:unknown target ''(?P<name>[^'']+)|''(?P<name>[^'']+)'', needed by)'
    signature: '{name}'
    advice: If the file or target was moved or removed, update the build files that name it.
    examples:
      - "make: *** No rule to make target 'tax.c', needed by 'tax.o'.  Stop."
      - "ninja: error: unknown target 'site'"

  - id: make.stopped
    title: 'The build file has an error: {message}'
    category: build
    match:
      - '^\s*(?:(?P<file>\S+):(?P<line>\d+)|g?make(?:\[\d+\])?): \*\*\* (?!No rule)(?P<message>.+)\.  Stop\.$'
      - '^\s*ninja: error: (?P<message>.+)'
    advice: Run the same build command locally. In a Makefile, recipes are indented with a tab.
    examples: ['Makefile:4: *** missing separator.  Stop.', 'ninja: error: dependency cycle: a -> b -> a']

  - id: make.ignored
    title: An error that make was told to ignore, or the result of a probe
    rank: noise
    match:
      - '^g?make(?:\[\d+\])?: .* Error \d+ \(ignored\)$'
      - '^\s*-- (?:Performing Test|Looking for|Check(?:ing)? (?:for|size of)|Could NOT find) '
      - '^checking .*\.\.\. '
    examples: ['-- Performing Test HAVE_AVX - Failed']

  # Each is printed in one piece. Between a question such as `-- Looking for` and its answer, a parallel build may fail.
  - id: cmake.probe
    title: A trial of the compiler by CMake
    rank: note
    match: '^\s*(?P<probe>Change Dir:) .*(?:TryCompile-|CMakeTmp)'
    context: [{after: ['cmTC_\w+/fast\] Error \d', '^\s*Source file was:'], until: '^\s*(?:Change Dir:|-- |CMake Error)', within: 200, presence: required}]
    examples: ["Change Dir: build/CMakeFiles/CMakeTmp\ncc: error: unrecognized option\ngmake: *** [Makefile:127: cmTC_34428/fast] Error 2"]

  - id: cmake.ninja-probe
    title: A trial of the compiler by CMake, with ninja
    rank: note
    match: '^\s*FAILED: (?:\[code=\d+\] )?(?:CMakeFiles[/\\])?(?P<probe>cmTC_)'
    context: [{after: '^\s*ninja: build stopped: ', until: '^\s*FAILED: ', within: 200, presence: required}]
    examples: ["FAILED: cmTC_34428\nld: cannot find -ltax\nninja: build stopped: subcommand failed."]

  - id: meson.probe
    title: A trial of the compiler, in Meson's log
    rank: note
    match: '^(?P<probe>Running compile:)$'
    context: [{after: ': NO\b', until: '^Running compile:|: YES\b|ERROR: ', within: 200, presence: required}]
    examples: ["Running compile:\nCode:\n#include <tax.h>\nHas header \"tax.h\" : NO"]

  - id: autotools.probe
    title: A trial of the compiler, in config.log
    rank: note
    match: '^configure:\d+: (?P<probe>checking) '
    context: [{after: '^configure:\d+: result: ', until: '^configure:\d+: (?:error:|checking)', within: 200, presence: required}]
    examples: ["configure:410: checking for tax in -ltax\nld: cannot find -ltax\nconfigure:432: result: no"]

  - id: configure.probe-file
    title: An error in a file that a build wrote only to try the compiler
    rank: note
    match: '(?:^|[\s/\\])(?P<probe>conftest\.(?:c|cc|cpp)|_configtest\.c|TryCompile-\w+[/\\]\S+?|CMakeTmp[/\\]\S+?|meson-private/tmp\S+?)[:(]'
    examples: ['conftest.c:9:10: fatal error: tax.h: No such file or directory']
    counter-examples: ['conftest.py:9: in <module>']

  - id: sccache.statistics
    title: A compiler cache's statistics
    rank: noise
    match: '^(?:Compilation failures|Cache (?:read |write )?errors|Failed distributed compilations|Unsupported compiler calls) +\d+$'
    examples: ['Compilation failures                  2']

  - id: cmake.missing-package
    title: 'CMake could not find {name}'
    category: dependency
    match: '^\s*CMake Error at (?P<file>.+?):(?P<line>\d+) \((?:find_package|message)\):$'
    context:
      - after: ['Could NOT find (?P<name>[\w+.-]+)', 'By not providing "Find(?P<name>[^"]+)\.cmake"', 'package configuration file provided by "(?P<name>[^"]+)"']
        within: 2
        presence: required
    block: &message {until: '^(?!Call Stack)\S'}
    signature: '{name}'
    advice: Install its development package in CI, or add its prefix to `CMAKE_PREFIX_PATH`.
    examples:
      - log: "CMake Error at FindBarcode.cmake:7 (message):\n  Could NOT find Barcode (missing: BARCODE_LIBRARY)"
        captures: {name: Barcode}

  - id: cmake.error
    title: ['CMake error: {message}', CMake error]
    category: build
    match: '^\s*CMake Error(?: (?:at|in) (?P<file>.+?)(?::(?P<line>\d+))?(?: \(\w+\))?:$|: (?P<message>.+)|:$)'
    context:
      - {after: '^\s+(?P<message>\S.*)', until: '^\S', within: 12, all: true}
    block: *message
    advice: Run the same `cmake` command locally, in an empty build folder.
    examples:
      - log: "CMake Error at CMakeLists.txt:3 (add_executable):\n  Cannot find source file:\n\n    tax.c"
        captures: {file: CMakeLists.txt, line: 3, message: "Cannot find source file:\ntax.c"}

  - id: meson.error
    title: 'Meson error: {message}'
    category: build
    match: '^\s*(?P<file>\S*meson(?:\.build|_options\.txt|\.options)):(?P<line>\d+):(?P<column>\d+): ERROR: (?P<message>.+)'
    advice: Run `meson setup` locally; meson-logs/meson-log.txt has the details.
    examples: ['meson.build:3:0: ERROR: Dependency "barcode" not found, tried pkgconfig']

  - id: autotools.error
    title: 'Configuring failed: {message}'
    category: build
    match:
      - '^\s*(?:configure|config\.status): error: (?!in [`''])(?P<message>.+)'
      - '^(?P<file>\S*(?:configure\.(?:ac|in)|Makefile\.am)):(?P<line>\d+): error: (?P<message>.+)'
    context: [{after: '^(?:No package|Package) ''(?P<name>[^'']+)''', within: 4}]
    advice: A library or tool is often missing; config.log has the details.
    examples:
      - 'configure: error: libbarcode is required'
      - 'configure.ac:9: error: possibly undefined macro: AC_PROG_LIBTOOL'

  - id: native-package.failed
    title: 'The dependency {package} could not be installed'
    category: dependency
    rank: symptom
    explained-by: [network, rate-limit, disk, memory, compile]
    generic: true
    match:
      - '^[Ee]rror: [Bb]uilding (?:package )?(?P<package>\S+) failed with: BUILD_FAILED'
      - '^ERROR: (?:Package ''(?P<package>[^'']+)'' not resolved|Missing prebuilt package for ''(?P<package>[^'']+)'')'
    advice: Check its version in the vcpkg or Conan manifest, and read the build log that is named above.
    examples: ['error: building tax:x64-windows failed with: BUILD_FAILED', "ERROR: Missing prebuilt package for 'tax/9.0'"]

  - id: ninja.stopped
    title: ninja stopped at a failure
    rank: note
    match: '^\s*ninja: build stopped: (?:subcommands? failed|interrupted)'
    not-run: the rest of ninja's targets
    keep-going: Pass `-k 0` to ninja.
    examples: ['ninja: build stopped: subcommand failed.']
