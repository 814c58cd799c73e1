- pattern: cmake.missing-package
  file: CMakeLists.txt
  file_line: 7
