patterns:
  - id: network.unreachable
    title: A host could not be reached
    category: network
    transient: true
    match:
      - 'Could not resolve host: '
      - 'curl: \((?:7|28|35|52|56)\) '
      - '^npm (?:error|ERR!) code (?:ECONNRESET|ETIMEDOUT|EAI_AGAIN)'
    advice: Re-run the job. If it fails again, check the address.
    examples: ['curl: (6) Could not resolve host: downloads.example.com']
