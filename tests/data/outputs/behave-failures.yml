- pattern: behave.step-failed
  line: 7
  title: '`Adds tax` failed: `the total is 90`'
- pattern: behave.failed
  line: 28
  title: '`Opens` failed'
