- pattern: doctest-cc.test-failed
  test: cart adds up
  message: CHECK( total == 100 ) is NOT correct!
  file: doc.cc
  file_line: 3
