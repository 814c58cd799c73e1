- pattern: cargo.build-script
  line: 11
  title: 'The build script of `till-sys` failed: `libtill 2.0 was not found`'
