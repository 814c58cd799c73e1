about: Two jobs of one run crash, and the artifact's name fits neither. Only the log of the job that uploaded it says whose dump it is.
needs: [attachments]
texts:
  - &crash |
    ./ci/run: line 7:  2214 Segmentation fault      (core dumped) build/crash
main:
  - jobs: {native (gcc): passed, native (clang): passed}
pr:
  jobs:
    native (gcc): {exit: 139, log: *crash}
    native (clang):
      exit: 139
      log: *crash
      artifacts:
        - {name: dumps, files: {crashes/7f3a.dmp: ../data/crashes/dumps/price.dmp, symbols: ../data/crashes/symbols}}
run: action
expect:
  status: new
  jobs:
    native (gcc): {is: new, attachments: []}
    native (clang):
      is: new
      attachments:
        - {kind: minidump, artifact: dumps, reason: SIGSEGV, address: "0x10", module: checkout, function: store_price}
  comment: {has: [SIGSEGV, store_price, "checkout.c:6", /artifacts/], lacks: [never-show-this]}
