about: A linter's new release complains of source code, six days after the base last ran. A README fix cannot have caused that.
main:
  - {age: 6d, jobs: {lint: passed}}
pr:
  diff: {README.md: "-Teh shop\n+The shop\n"}
  jobs: {lint: "shop/tax.py:1:8: F401 `os` imported but unused\n"}
expect:
  jobs: {lint: unknown}
