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
      - 'failed to run script step: .*command terminated with non-zero exit code'
      - '^Your build has been stopped\.$'
      - '^(?:Error: )?The operation was canceled\.$'
      - '(?:^ERROR: |AbortException: )script returned exit code (?P<code>\d+)'
      - '^(?:Bash|Cmd\.exe|PowerShell|Script) (?:exited with code|failed with exit code:) ''?(?P<code>-?\d+)'
      - 'Error: The command exited with status (?P<code>\d+)'
      - '^(?:Error: )?The process ''.*'' failed with exit code (?P<code>\d+)'
      - '^(?:Command exited with code (?P<code>\d+)$|CircleCI received exit code |Executing the custom container implementation failed|Failed in branch |Stage ".*" skipped due to earlier failure)'
      # act, and the runners of Gitea and Forgejo, which are built on it.
      - '❌ +Failure - (?:Main|Pre|Post) '
      - '(?:exitcode ''(?P<code>\d+)'': failure|exit with `FAILURE`: (?P<code>\d+)|🏁 +Job failed|Job ''.*'' failed)$'
    advice: Nothing in the log says why. Run the step's command locally, or make it print its error.
    examples:
      - log: '##[error]Process completed with exit code 3.'
        captures: {code: 3}
      - 'The command "make" exited with 2.'
      - Done. Your build exited with 1.
      - 'ERROR: Job failed: exit code 1'
      - Exited with code exit status 1
      - Build step 'Execute shell' marked build as failure
      - 'Finished: FAILURE'
      - 'Error: failed to run script step: command terminated with non-zero exit code: error executing command'
      - Your build has been stopped.
      - The operation was canceled.
      - 'ERROR: script returned exit code 2'
      - Bash exited with code '1'.
      - '🚨 Error: The command exited with status 1'
      - The process '/usr/bin/git' failed with exit code 128
      - Failed in branch linux
      - '[CI/test]   ❌  Failure - Main Run tests [1.2s]'
      - "[CI/test] exitcode '2': failure"

  - id: runner.shutdown
    title: The runner was shut down
    category: runner-lost
    match:
      - '^(?:Error: )?The runner has received a shutdown signal\.'
      - '^(?:Error: )?The (?:self-hosted|hosted) runner\b.* lost communication with the server'
    signature: shutdown
    advice: Re-run the job. If it happens again, the job may be using up the runner's memory.
    examples:
      - '##[error]The runner has received a shutdown signal. This can happen when the runner service is stopped.'
      - 'The self-hosted runner: till-3 lost communication with the server.'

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
      - '^(?:Timeout has been exceeded|Cancelling nested steps due to timeout|(?:Error: )?The task has timed out\.)$'
      - ' ran longer than the maximum time of \d+ minutes'
    advice: Look for what hangs at the end of the log, or raise the time limit.
    examples:
      - "##[error]The action 'Run tests' has timed out after 30 minutes."
      - The job has exceeded the maximum execution time of 6h0m0s
      - The job exceeded the maximum time limit for jobs, and has been terminated.
      - No output has been received in the last 10m0s, this potentially indicates a stalled build.
      - 'ERROR: Job failed: execution took longer than 1h0m0s seconds'
      - 'Too long with no output (exceeded 10m0s): context deadline exceeded'
      - Build timed out (after 30 minutes). Marking the build as aborted.
      - Timeout has been exceeded
      - The job running on agent Hosted ran longer than the maximum time of 60 minutes.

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

  - id: runner.fault
    title: The CI service's runner failed
    category: runner
    transient: true
    match:
      - '^ERROR: (?:Job failed \(system failure\)|Preparation failed): '
      - '^ERROR: (?:Uploading artifacts|Downloading artifacts).* coordinator\.\.\. (?:error |5\d\d )'
      - '(?:hudson\.remoting\.(?:ChannelClosed|RequestAborted)Exception|steps\.AgentOfflineException|Agent went offline during the build|Agent was removed$|FATAL: command execution failed$)'
      - '(?:We stopped hearing from agent |The agent has received a shutdown signal|Exited with status -1 \(agent lost\))'
      - '^(?:An error occurred while generating the build script|Build-agent version .* crashed|The job was not acquired by Runner)'
    # What the job asked for cannot be had, or it used more than its share.
    unless: 'manifest unknown|not found|access denied|unauthorized|[Ii]nvalid ?(?:reference|[Ii]mage)|OOMKilled|low on resource: memory|exec format error'
    advice: Re-run the job. If it happens again, tell whoever looks after the runners.
    examples:
      - 'ERROR: Job failed (system failure): pod "runner-till-0" was deleted'
      - 'ERROR: Uploading artifacts as "archive" to coordinator... 502 Bad Gateway  id=12'
      - Agent went offline during the build
      - We stopped hearing from agent till-3.
      - An error occurred while generating the build script.
    counter-examples: ['ERROR: Job failed (system failure): prepare environment: image pull failed: manifest unknown']

  - id: runner.log-too-long
    title: The log grew too long
    category: runner
    rank: symptom
    generic: true
    match: '^The job exceeded the maximum log length'
    advice: Make the build print less, or look for a loop that prints without end.
    examples: ['The job exceeded the maximum log length, and has been terminated.']

  - id: runner.bad-workflow
    title: 'The workflow has an error: {message}'
    category: config
    match:
      - '^(?:Error: )?(?P<message>(?:Unable to resolve action |Can.t find .action\.yml.|The template is not valid\.|Unable to process file command ).*)'
      - '^(?:Error: )?(?P<message>This request has been automatically failed because it uses a deprecated version of \S+)'
      - '^(?:Error: )?(?P<message>An error occurred trying to start process .* with working directory .*)'
      - '^(?P<file>WorkflowScript|Jenkinsfile): (?P<line>\d+): (?P<message>.+)'
    advice: Check the step's `uses`, inputs and working directory in the workflow file.
    examples:
      - Unable to resolve action `shop/setup@v9`, unable to find version `v9`
      - 'This request has been automatically failed because it uses a deprecated version of `shop/setup`.'
      - An error occurred trying to start process '/usr/bin/bash' with working directory 'web'. No such file or directory
      - 'WorkflowScript: 12: Expected a step @ line 12, column 9.'

  - id: runner.token-lacks-permission
    title: The job's token lacks a permission
    category: permission
    match: ['Resource not accessible by (?:integration|personal access token)', '^remote: Permission to \S+ denied to ']
    unless: '(?i)warning'
    advice: Grant it under `permissions:`. For a pull request from a fork, the token can only read.
    examples:
      - '##[error]Resource not accessible by integration'
      - 'remote: Permission to shop/shop.git denied to github-actions[bot].'

  - id: runner.housekeeping
    title: What a CI service prints around the job's commands
    rank: noise
    match:
      - '^(?:Cleaning up (?:project directory and )?file based variables|Uploading artifacts(?: for failed job|\.\.\.)|Running after.script)'
      - '^(?:Authenticating with credentials from|Pulling docker image|Using docker image) '
      - '^(?:\[Pipeline\] |FATAL: invalid argument$|Will be retried in \d+s)'
      - '^The command ".*" exited with 0\.$'
      - '^(?:\[[^\]]+\])? *(?:⭐ Run |✅ +Success - |🐳 +docker |Cleaning up (?:container|services) for job |Skipping step ''|skipping post step for )'
    examples: [Cleaning up project directory and file based variables]
