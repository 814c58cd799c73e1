# What any tool may print. These are the last resort, and what is never a failure.
patterns:
  - id: general.error-line
    title: An error
    rank: hint
    match:
      - '\b(?:ERROR|FATAL|FAILED|FAILURE|FAIL)\b'
      - '\b(?:Error|error|Fatal|fatal|Failure|Exception)(?: ?:|\])'
      - '^\W*(?:\w+ )?(?:Error (?:at|in) |Failed to |Unable to |Assertion failed)'
      - '^\s*(?:not ok \d|✗|✖|✕|✘|❌|⨯)'
    unless:
      - '(?i)\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)\W{1,3}0\b'
      - '(?:\.\.\. ok|\bPASSED)\b|^\s*(?:ok \d|[✓✔√])|# (?:TODO|SKIP)'
    examples:
      - 'ERROR: the catalogue is out of step with the ledger'
      - 'not ok 4 - parses an empty basket'
    counter-examples:
      - '# FAIL:  0'

  - id: general.exit-status
    title: ['A command exited with {code}', A command failed]
    rank: roll-up
    match:
      - '(?:exited with|failed with|returned|returned a non-zero|with)(?: non-zero)?(?: exit| error| status| return)? (?:code|status):? (?P<code>-?[1-9]\d*)\W*$'
      - '^(?:[Ee]rror: )?[Ee]xit (?:status|code):? (?P<code>[1-9]\d*)$'
    unless: '\bstatus(?: code)?:? [45]\d\d\W*$'  # that is HTTP's
    counter-examples: ['Request failed with status code 403']
    examples:
      - log: 'Command failed with exit code 2.'
        captures: {code: 2}

  - id: general.usage
    title: 'A command refused its arguments: {message}'
    category: config
    rank: symptom
    match: '(?P<message>(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]llegal|[Ii]nvalid) (?:option|flag|switch|argument|command|subcommand)s?\b.*|flag provided but not defined: .+)'
    context: [{after: '^(?:\S+ )?(?:[Uu]sage|USAGE|Synopsis)\b|^Try .*--help', within: 3, presence: required}]
    advice: Compare the command with the `--help` of the version that the job installs.
    examples: ["stocktake: unknown option --fast\nUsage: stocktake [options]"]

  - id: general.stage-completed
    title: Installing or configuring came to its end
    rank: note
    match:
      - '^(?P<completed>Successfully installed|Bundle complete!|-- Build files have been written to:|config\.status: creating) '
      - '^(?P<completed>added) \d+ packages?\b.* in \d'
    examples: [Successfully installed barcode-1.0, added 12 packages in 2s]

  - id: general.shell-trace
    title: A command, as the shell echoes it
    rank: noise
    match: ['^\+{0,3}\+ \S', '^\$ \S', '^\[command\]']
    examples: ['+ echo "Segmentation fault"']

  - id: general.expected-failure
    title: A test that is expected to fail
    rank: noise
    match: ['\bXFAIL\b(?!:? +\d)', '\.\.\. expected failure$']
    examples: ['tests/test_tax.py::test_error XFAIL (no rates for XTS)']

  - id: general.quoted-source
    title: A line of source code, as a compiler or test runner quotes it
    rank: noise
    match: '^\s*>?\s*\d+ \|(?: |$)'
    examples: ['   18 |     puts("error: No space left on device");']

  - id: general.closing-chatter
    title: What shells and runners print as a command ends
    rank: noise
    match:
      - '^(?:real|user|sys)\s+\d+m[\d.]+s$'
      - '^g?make(?:\[\d+\])?: (?:Leaving|Entering) directory '
      - '^##\[(?:group|endgroup|debug|end-action|start-action)'
      - '^(?:travis_(?:time|fold)|section_(?:start|end)):'
    examples: ["real\t4m56.954s"]
