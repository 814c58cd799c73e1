# A machine that ran out of disk, memory or time.
patterns:
  - id: disk.full
    title: The disk is full
    category: disk
    transient: true
    match: '(?:[Nn]o space left on device|There is not enough space on the disk|Disk quota exceeded|You don.t have enough free space in|database or disk is full|npm ERR! code ENOSPC|npm error code ENOSPC)'
    unless: '[Aa]ssert|\b[Ee]xpected\b|^\s*[-+>✓✔√] |/dev/full|/dev/shm|inotify'
    signature: full
    advice: Re-run the job. If it fills the disk again, free space first or use a larger runner.
    examples: ["cp: error writing 'dist/catalog.db': No space left on device"]

  - id: memory.exhausted
    title: Out of memory
    category: memory
    match:
      - '(?:virtual memory exhausted|cc1(?:plus)?: out of memory|LLVM ERROR: out of memory|^memory allocation of \d+ bytes failed|fatal error: runtime: out of memory|error C1060: )'
      - '(?:Killed signal terminated program|internal compiler error: Killed|unable to execute command: Killed|ld terminated with signal 9)'
      - '(?:Out of memory: Kill(?:ed)? process|[Rr]eason: "?OOMKilled|was OOMKilled|insufficient memory for the Java Runtime|The paging file is too small)'
      - '(?:fork|mmap|\[Errno 12\]|spawn|malloc|exec \S+):? (?:failed: )?[Cc]annot allocate memory'
    generic: true
    advice: Run fewer things at once, or use a runner with more memory.
    examples:
      - 'virtual memory exhausted: Cannot allocate memory'
      - 'c++: fatal error: Killed signal terminated program cc1plus'
      - 'Out of memory: Killed process 2214 (till)'
      - 'bash: fork: Cannot allocate memory'

  - id: memory.killed
    title: A process was killed, most likely for using too much memory
    category: memory
    rank: symptom
    explained-by: [memory, disk, timeout, runner-lost]
    generic: true
    match:
      - '(?:^|: line \d+: +\d+ )Killed(?:$|  |: 9)'
      - '(?:\(signal: 9, SIGKILL|signal: killed$|died with <Signals\.SIGKILL|\] Killed$|\] Error 137$)'
      - '(?:exit code|exit status|exited with|non-zero code):? 137\b'
    advice: Run fewer things at once, or use a runner with more memory.
    examples:
      - './ci/test.sh: line 7:  2214 Killed                  build/checkout'
      - 'make: *** [Makefile:12: check] Killed'
      - '##[error]Process completed with exit code 137.'

  - id: timeout.command
    title: A command ran out of time
    category: timeout
    rank: symptom
    explained-by: [timeout, test]
    generic: true
    match:
      - '(?:completed with exit code|failed: exit code) 124\b'
      - '^timeout: sending signal \w+ to command'
      - '^Timeout \(\d+ minutes\) reached\. Terminating '
      - 'Final attempt failed\. Timeout of \d+ms hit'
    advice: Look for what hangs at the end of its output, or raise the time limit.
    examples:
      - '##[error]Process completed with exit code 124.'
      - "timeout: sending signal TERM to command 'make'"
      - 'Timeout (20 minutes) reached. Terminating "make check"'
      - 'Final attempt failed. Timeout of 600000ms hit'
