about: >
  The change moves an include path, so three jobs miss one header. gcc and clang word that differently, under different folders
  and between a build tool's own complaints, yet it is one cause, and the change's own (row 7). The crash and the other CI's
  failure are listed apart. A header that is only renamed is in no changed line, so that is likely, not confirmed.
texts:
  - &gcc |
    [7/9] Building CXX object plugins/CMakeFiles/scanner.dir/scanner.cpp.o
    FAILED: plugins/CMakeFiles/scanner.dir/scanner.cpp.o
    /usr/bin/c++ -DSHOP_PLUGIN -isystem /opt/shop/include -O2 -fPIC -o plugins/CMakeFiles/scanner.dir/scanner.cpp.o -c plugins/scanner.cpp
    In file included from plugins/scanner.cpp:2:
    /opt/shop/include/till/Drawer.hpp:6:10: fatal error: shop/money/Coins.hpp: No such file or directory
        6 | #include <shop/money/Coins.hpp>
          |          ^~~~~~~~~~~~~~~~~~~~~~
    compilation terminated.
    ninja: build stopped: subcommand failed.
  - &clang |
    In file included from plugins/scanner.cpp:2:
    /Users/runner/stage/include/till/Drawer.hpp:6:10: fatal error: 'shop/money/Coins.hpp' file not found
        6 | #include <shop/money/Coins.hpp>
          |          ^~~~~~~~~~~~~~~~~~~~~~
    1 error generated.
    make[1]: *** [plugins/scanner.o] Error 1
    make: *** [all] Error 2
main:
  - jobs: {linux-gcc: passed, linux-arm: passed, macos: passed, fuzz: passed, receipts: passed}
pr:
  diff:
    include/till/Drawer.hpp: |
      -#include <Coins.hpp>
      +#include <shop/money/Coins.hpp>
    include/print/Paper.hpp: {from: include/receipt/Paper.hpp}
  statuses: {ci/handhelds: failure}
  jobs:
    linux-gcc: *gcc
    linux-arm: *gcc
    macos: *clang
    fuzz: {exit: 139, log: "./ci/run: line 4:  2207 Segmentation fault      (core dumped) ./fuzz_cart\n"}
    receipts: "src/receipt.cpp:3:10: fatal error: receipt/Paper.hpp: No such file or directory\n"
run: post
expect:
  status: new
  jobs:
    linux-gcc: &header {is: new confirmed, headline: Coins.hpp}
    linux-arm: *header
    macos: *header
    fuzz: new suspected
    receipts: new likely
    ci/handhelds: unknown
  causes: [[linux-gcc, linux-arm, macos]]
  comment: {has: [Coins.hpp, Drawer.hpp, Segmentation fault, ci/handhelds], max_chars: 5000}
