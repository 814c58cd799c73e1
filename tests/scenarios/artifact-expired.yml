about: The dump has expired. The job is still judged from its log, and the comment offers no dead link.
needs: [attachments]
main:
  - jobs: {native: passed}
pr:
  jobs:
    native:
      exit: 139
      log: |
        ./ci/run: line 7:  2214 Segmentation fault      (core dumped) build/crash
      artifacts:
        - {name: dumps, expired: true, files: {crashes/7f3a.dmp: ../data/crashes/dumps/price.dmp}}
run: action
expect:
  status: new
  jobs: {native: new}
  comment: {has: [native], lacks: ["/artifacts/"]}
