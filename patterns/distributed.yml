# Jobs of several ranks: torchrun, gloo and NCCL. When one rank fails the others complain too, so the lines of the
# category `distributed` are weighed together, and only what tells of the faulty rank is kept.
patterns:
  - id: distributed.waiting
    title:
      - 'Rank {culprit} seems to have hung or left, while rank {rank} waited in {collective}'
      - 'Rank {culprit} seems to have hung or left, while rank {rank} waited for it'
      - 'Rank {culprit} seems to have hung or left'
      - 'Rank {rank} failed waiting for another rank'
      - 'A rank failed waiting for another'
    category: distributed
    generic: true
    match:
      - '/gloo/\S+\] (?:Connection closed by peer|(?:Read|Write) error|writev? \S+: (?:Broken pipe|Connection reset)|Socket (?:unexpectedly )?closed|Timed out waiting \d+ms for|Application timeout caused pair closure)'
      - '(?:\[Rank (?P<rank>\d+)\]: )?Ranks? \d[\d, ]* failed to pass monitoredBarrier'
      - '(?:Rank (?P<rank>\d+)\] )?Watchdog caught collective operation timeout'
      - 'Rank (?P<rank>\d+)\] .*last enqueued (?:NCCL )?work: '
      - '(?:ncclRemoteError: |NCCL error.*remote process exited|NCCL communicator was aborted on rank)'
      - '(?:DistStoreError: .*[Tt]ime|DistNetworkError: (?:Connection reset|Broken pipe|[Ff]ailed to recv)|\[c10d\] (?:recvValue|sendBytes) failed)'
    context:
      - {before: 'distributed_c10d\.py", line \d+, in (?P<collective>[a-z]\w+)', within: 4}
    signature: waiting
    advice: Look at what the missing rank was doing. Every rank must make the same collective calls in the same order.
    examples:
      - 'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:553] Connection closed by peer [127.0.0.1]:7586'
      - '[E1225 05:56:05.4 ProcessGroupGloo.cpp:67] [Rank 0]: Ranks 1, 3 failed to pass monitoredBarrier in 8000 ms'
      - log: '[E626 06:24:44.1 ProcessGroupNCCL.cpp:616] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE)'
        captures: {rank: 2}
      - '[PG 1 Rank 0] Timeout at NCCL work: 9, last enqueued NCCL work: 9, last completed NCCL work: 8.'
      - 'ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.'
      - 'torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.'

  - id: distributed.logger-record
    title: ['Rank {rank} failed in {collective}: {message}', '{collective} failed: {message}']
    category: distributed
    match: '\{''func_name'': ''(?P<collective>\w+)''(?:.*?''backend'': ''(?P<backend>[^'']*)'')?(?:.*?''world_size'': ''(?P<world_size>\d+)'')?(?:.*?''global_rank'': ''(?P<rank>\d+)'')?.*?''error'': [''"](?P<message>.*?)(?:\\n|[''"]\}$)'
    signature: "{collective}\n{message}"
    advice: Check the arguments that this rank gives the collective.
    examples:
      - log: "{'func_name': 'broadcast', 'backend': 'gloo', 'world_size': '2', 'global_rank': '1', 'error': 'invalid root rank: 5'}"
        captures: {collective: broadcast, backend: gloo, rank: 1, message: 'invalid root rank: 5'}

  - id: distributed.worker-exit
    title: ['Rank {rank} failed: {message}', 'Rank {rank} exited with code {code}']
    category: distributed
    generic: true
    match: '^\s*exitcode +: (?P<code>-?\d+) \(pid: \d+\)'
    unless: ': -(?:4|5|6|7|8|9|11) \('
    context:
      - &rank {before: '^\s*rank +: (?P<rank>\d+) \(local_rank: (?P<local_rank>\d+)\)', within: 2, presence: required}
      - after: '^  (?P<message>[\w.]*(?:Error|Exception|Interrupt|Exit)\b.*)'
        until: &entry-ends '^\s*(?:\[\d+\]:$|-{9}|={9})'
        within: 300
    block: {until: *entry-ends, within: 300}
    signature: '{message}'
    advice: Decorate the entry point with `torch.distributed.elastic.multiprocessing.errors.record` to keep each rank's traceback.
    examples:
      - log: "  rank      : 1 (local_rank: 1)\n  exitcode  : 1 (pid: 4121)\n  traceback : Traceback (most recent call last):\n  KeyError: 'tea'"
        captures: {rank: 1, code: 1, message: "KeyError: 'tea'"}

  - id: distributed.worker-killed
    title: 'Rank {rank} was killed by {signal}'
    category: crash
    rank: symptom
    explained-by: memory
    generic: true
    match: '^\s*exitcode +: (?P<code>-(?:4|5|6|7|8|9|11)) \(pid: \d+\)'
    context: [*rank]
    signature: '{signal}'
    advice: Set `PYTHONFAULTHANDLER=1` to see where a rank crashes. SIGKILL often means that memory ran out.
    examples: ["  rank      : 1 (local_rank: 1)\n  exitcode  : -11 (pid: 4121)  (SIGSEGV)"]

  - id: distributed.aftermath
    title: A rank of a distributed job failed
    category: distributed
    generic: true
    match:
      - '^\s*torch\.distributed\.elastic\.multiprocessing\.errors\.ChildFailedError:'
      - ' failed \(exitcode: -?\d+\) local_rank: \d+ '
      - '(?:Some NCCL operations have failed or timed out|we are taking the entire process down|Observed flight recorder dump signal)'
    signature: aftermath
    advice: Look higher in the log for the first rank's own error.
    examples:
      - 'torch.distributed.elastic.multiprocessing.errors.ChildFailedError:'
      - 'E1225 05:54:30.8 4120 api.py:1002] failed (exitcode: 1) local_rank: 1 (pid: 4121) of binary: /usr/bin/python3'
      - '[Rank 0] To avoid data inconsistency, we are taking the entire process down.'

  - id: distributed.work-error
    title: 'A collective''s `Work` failed: {message}'
    category: exception
    match: '^\s*RuntimeError: (?P<message>result\(\) not implemented\.|\S*Work::\w+ not implemented\.|sourceRank\(\) may only be called on.*)'
    signature: '{message}'
    advice: This backend's `Work` does not offer that call. Use `wait()`, then read the tensors that you passed in.
    examples: ['RuntimeError: result() not implemented.']
