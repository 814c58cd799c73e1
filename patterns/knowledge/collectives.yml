# What gloo, NCCL and torchrun say of the ranks of a distributed job.
waiting:  # only that another rank left, or never came
  match:
    - '(?i)connection (?:closed|reset) by (?:remote )?peer|/gloo/\S+\] (?:(?:read|write) error|socket|writev? )|broken pipe'
    - '(?i)timed out waiting \d+ms|timeout caused pair closure|failed to pass monitoredBarrier|operation timed out!|collective operation timeout'
    - '(?i)last enqueued (?:NCCL )?work|ncclRemoteError|remote process exited|NCCL communicator was aborted|DistStoreError: .*time'
    - '(?i)failed to recv|(?:recvValue|sendBytes) failed|SignalException: Process \d+ got signal'
  examples: ['Connection closed by peer [127.0.0.1]:7586']

absent-ranks:
  match: 'Ranks? (?P<ranks>\d{1,6}(?:, \d{1,6})*) failed to pass monitoredBarrier'
  examples: ['Ranks 1, 3 failed to pass monitoredBarrier in 8000 ms']

last-enqueued:
  match: 'last enqueued (?:NCCL )?work: (?P<number>-?\d{1,18})'
  examples: ['last enqueued NCCL work: 9, last completed NCCL work: 8.']

collective:
  match: 'OpType=(?P<name>\w+)'
  examples: ['WorkNCCL(SeqNum=9, OpType=ALLREDUCE)']

backend:
  match: '(?i)(?P<name>gloo|nccl)'
  examples: [ProcessGroupGloo.cpp]
