- pattern: catch2.test-failed
  test: cart adds up
  message: REQUIRE( total == 100 )
  file: catch.cc
  file_line: 3
