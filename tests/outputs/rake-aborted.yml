- pattern: null
  text: rake aborted!
