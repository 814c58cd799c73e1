- id: triagebot-patterns
  name: triagebot patterns test
  description: Run the examples of the repository's triagebot patterns, and look for mistakes in them and in its settings.
  entry: triagebot patterns test
  language: python
  files: (?i)^\.github/triagebot(/[^/]+)?\.ya?ml$
  require_serial: true
