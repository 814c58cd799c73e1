# Version managers, and what Travis CI and Jenkins set up around a job.
patterns:
  - id: toolchain.missing
    title: 'The language version cannot be set up: {message}'
    category: config
    rank: symptom
    match:
      - '^(?:(?:pyenv|rbenv|phpenv|nodenv): )(?P<message>version .+ (?:is )?not installed)'
      - '^(?P<message>Unable to download \S+ archive)\. The archive may not exist'
      - '^(?P<message>Expected feature release number in range of \d+ to \d+, but got: \d+)'
      - '^(?P<message>N/A: version "[^"]+" is not yet installed|Version ''[^'']+'' not found - try `nvm ls-remote`)'
      - '^(?P<message>Requested binary installation but no rubies are available)'
    advice: Ask for a version that this image has, or change the image (`dist` on Travis CI).
    examples:
      - "pyenv: version `3.4' is not installed"
      - 'Unable to download 3.7 archive. The archive may not exist. Please consider a different version.'
      - 'Expected feature release number in range of 9 to 14, but got: 8'

  - id: jenkins.checkout-failed
    title: 'Jenkins could not check out the code: {message}'
    category: config
    rank: symptom
    explained-by: [network, rate-limit, disk, config, permission]
    generic: true
    match: '^ERROR: (?P<message>Error (?:fetching|cloning) remote repo .*|Couldn.t find any revision to build|Maximum checkout retry attempts reached)'
    advice: Check the job's branch and credentials. git's own error is below, after `stderr:`.
    examples: ["ERROR: Error fetching remote repo 'origin'"]

  # Reports are missing whenever the build stopped early, so these say little.
  - id: jenkins.publisher-failed
    title: Jenkins could not publish a report
    category: runner
    rank: roll-up
    match: '^ERROR: (?:Step .+ (?:failed: |aborted due to exception)|No artifacts found that match the file pattern|Build step failed with exception)'
    examples: ['ERROR: Step ‘Publish JUnit test result report’ failed: No test report files were found.']

  - id: jenkins.notices
    title: What Jenkins prints after a build
    rank: noise
    match: '^(?:Sending e-?mails? (?:to|for trigger): |Email was triggered for: |Setting status of \w+ to |Archiving artifacts$|Recording test results$|GitHub has been notified of this commit)'
    examples: ['Email was triggered for: Failure - Any']
