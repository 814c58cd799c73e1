# The CI services' own messages.
patterns:
  - id: runner.exit-code
    title: ['The step exited with code {code}', The step failed]
    category: runner
    rank: roll-up
    match:
      - 'Process completed with exit code (?P<code>-?\d+)\.$'
      - '" (?:failed and )?exited with (?P<code>[1-9]\d*)(?: during .*)?\.$'
      - '^Done\. Your build exited with (?P<code>[1-9]\d*)\.$'
      - '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) (?P<code>\d+)'
      - '^Exited with code (?:exit status )?(?P<code>\d+)'
      - "^Build step '.*' (?:marked build as failure|changed build result to)"
      - '^Finished: (?:FAILURE|UNSTABLE|ABORTED)$'
      - '^Your build has been stopped\.$'
      - '^(?:Error: )?The operation was canceled\.$'
    advice: Nothing in the log says why. Run the step's command locally, or make it print its error.
    examples:
      - log: '##[error]Process completed with exit code 3.'
        captures: {code: 3}

  - id: runner.shutdown
    title: The runner was shut down
    category: runner-lost
    match: '^(?:Error: )?The runner has received a shutdown signal\.'
    signature: shutdown
    advice: Re-run the job. If it happens again, the job may be using up the runner's memory.
    examples:
      - '##[error]The runner has received a shutdown signal. This can happen when the runner service is stopped.'

  - id: runner.timeout
    title: The step ran out of time
    category: timeout
    rank: symptom
    explained-by: timeout
    generic: true
    match:
      - "The action '.*' has timed out after \\d+ minutes"
      - 'has exceeded the maximum execution time'
      - '^The job exceeded the maximum time limit for jobs'
      - '^No output has been received in the last \d+m'
      - '^ERROR: Job failed: execution took longer than '
      - '^Too long with no output \(exceeded '
      - '^Build timed out \(after \d+ minutes\)'
    advice: Look for what hangs at the end of the log, or raise the time limit.
    examples:
      - "##[error]The action 'Run tests' has timed out after 30 minutes."

  - id: runner.missing-secret
    title: ['The input {input} is empty', A secret is missing]
    category: secret
    match:
      - 'Input required and not supplied: (?P<input>[\w-]*(?:token|TOKEN|key|KEY|secret|SECRET|password|PASSWORD|credential)[\w-]*)'
      - '^(?:Error: )?(?:Username and password|Password) required$'
      - 'Parameter token or opts\.auth is required'
      - 'Credentials could not be loaded, please check your action inputs'
    advice: A pull request from a fork gets no secrets. Skip this step for forks, or ask a maintainer to run it.
    examples:
      - log: '##[error]Input required and not supplied: token'
        captures: {input: token}
