# make and ninja.
patterns:
  - id: make.failed
    title: ['make failed at {target}', The build failed]
    category: build
    rank: roll-up
    match:
      - '^g?make(?:\[\d+\])?: \*\*\* \[(?:\S+:\d+: )?(?P<target>[^\]]+)\] Error \d+'
      - '^ninja: build stopped: '
    advice: The cause is in the output above this line.
    examples:
      - log: 'make: *** [Makefile:30: site] Error 1'
        captures: {target: site}
