# Gates on coverage and size, and audits of dependencies.
patterns:
  - id: coverage.too-low
    title: Coverage is {actual}%, below {required}%
    category: coverage
    match:
      - 'Coverage failure: total of (?P<actual>[\d.]+) is less than fail-under=(?P<required>[\d.]+)'
      - '^FAIL Required test coverage of (?P<required>[\d.]+)% not reached\. Total coverage: (?P<actual>[\d.]+)%'
      - '^Jest: ".+" coverage threshold for \w+ \((?P<required>[\d.]+)%\) not met: (?P<actual>[\d.]+)%'
      - 'Coverage for \w+ \((?P<actual>[\d.]+)%\) does not meet .*threshold \((?P<required>[\d.]+)%\)'
      - 'Failed minimum \w+ coverage \(got (?P<actual>[\d.]+)%, minimum (?P<required>[\d.]+)%\)'
    advice: Add tests for the lines that the report lists as missed.
    examples:
      - log: 'Coverage failure: total of 62 is less than fail-under=90'
        captures: {actual: 62, required: 90}
      - 'FAIL Required test coverage of 90% not reached. Total coverage: 61.90%'
      - 'Jest: "global" coverage threshold for lines (90%) not met: 62%'
      - 'ERROR: Coverage for lines (62%) does not meet global threshold (90%)'
      - '(ERROR) Failed minimum line coverage (got 50.0%, minimum 90.0%)'

  - id: diff-cover.too-low
    title: Coverage of the changed lines is {actual}%, below {required}%
    category: coverage
    match: '^Failure[.:] Coverage (?:\((?P<actual>[\d.]+)%\) )?is below (?:the threshold \()?(?P<required>[\d.]+)%'
    context: [{before: '^Coverage: (?P<actual>[\d.]+)%', within: 5}]
    advice: Add tests for the lines that the report lists as missing.
    examples: [{log: "Coverage: 73%\n-------------\n\nFailure. Coverage is below 90%.", captures: {actual: 73}}]

  - id: size-limit.exceeded
    title: 'The bundle is {excess} over its size limit'
    category: lint
    match: '^\s+Package size limit has exceeded by (?P<excess>.+)'
    context: [{before: '^  (?P<bundle>\S.*)', within: 1}]
    advice: Make the bundle smaller, or raise its limit in the `size-limit` settings.
    command: npx size-limit
    examples: ['  Package size limit has exceeded by 30 B']

  - id: dependency-review.vulnerable
    title: '{package} has a vulnerability: {message}'
    category: audit
    match: '(?:^| » )(?P<package>[^\s»]+@\S+) – (?P<message>.+ \((?:low|moderate|high|critical) severity\))$'
    advice: Use a version of the package that has the fix.
    examples: ['package-lock.json » barcode@6.1.0 – Files can be overwritten (high severity)']

  - id: coverage.upload-failed
    title: 'The coverage upload failed: {message}'
    category: coverage
    rank: symptom
    explained-by: [network, rate-limit, secret]
    match:
      - '^error - .* -- (?P<message>(?:Commit creating|Report creating|Upload(?: queued for processing)?) failed: .+)'
      - '\[''error''\] There was an error running the uploader: (?P<message>.+)'
      - '(?P<message>Couldn''t find a repository matching this job)'
    advice: Check the upload token. Pull requests from forks get no secrets.
    examples: ['error - 2026-01-05 10:00:00,000 -- Upload failed: {"message":"Token required"}']

  - id: coverage.uploader
    title: The coverage upload failed
    category: coverage
    rank: roll-up
    match: '^(?:Error: )?Codecov: ?(?:Failed to properly|Encountered an unexpected error)'
    examples: ['##[error]Codecov: Failed to properly upload: exit code 255']

  - id: sonar.quality-gate
    title: The Sonar quality gate failed
    category: lint
    generic: true
    match: 'QUALITY GATE STATUS: FAILED|Quality Gate has FAILED'
    advice: Open the analysis that the log links to, and see which condition was not met.
    examples: ['ERROR: QUALITY GATE STATUS: FAILED - View details on https://sonar.example.com']

  - id: gitleaks.leak
    title: ['{file} may hold a secret ({rule})', 'A secret may have been committed ({rule})']
    category: audit
    match: '^RuleID: +(?P<rule>[\w.-]+)$'
    context:
      - {after: '^File: +(?P<file>.+)', within: 4}
      - {after: '^Line: +(?P<line>\d+)', within: 5}
    signature: '{rule} {file} {line}'
    advice: Revoke the secret if it is real. Otherwise add its fingerprint to `.gitleaksignore`.
    examples: ["RuleID:      generic-api-key\nEntropy:     3.9\nFile:        shop/pay.py"]

  - id: semgrep.finding
    title: '{rule}: {message}'
    category: audit
    match: '^ +(?:❯❯❯❱|❯❯❱|❯❱) (?P<rule>\S+)$'
    context:
      - {before: '^    (?P<file>[^\s❯❱]\S*)$', within: 400, shared: true}
      - {after: '^ {10}(?!❰❰)(?P<message>\S.*)', within: 2}
      - {after: '^ +(?P<line>\d+)┆ (?P<source>.*)', within: 40, until: '❱ '}
      - {after: 'Findings: \d+ \([1-9]\d* blocking\)|^Ran \d+ rules? on \d+ files?: [1-9]', within: 400, presence: required, shared: true}
    rank: symptom  # it prints the same when it is set never to fail
    signature: '{rule} {source}'
    advice: Fix it, or mark the line with a `nosemgrep` comment if it is safe.
    examples:
      - log: "    shop/tax.py\n   ❯❯❱ no-eval\n          Do not use eval\n\n            1┆ eval(rate)\n\nRan 1 rule on 1 file: 1 finding."
        captures: {file: shop/tax.py, line: 1, rule: no-eval}

  - id: npm.audit
    title: '{package} has a {severity} vulnerability'
    category: audit
    match: '^Severity: (?P<severity>low|moderate|high|critical)$'
    context:
      - {before: '^(?P<package>\S+)  \S.*', within: 1, presence: required}
      - {after: '/advisories/(?P<advisory>\S+)', within: 15, until: '^$', all: true}
    advice: Upgrade the package. The advisory may be newer than your change.
    command: npm audit fix
    examples: ["shop-ui  <2.0.0\nSeverity: high"]

  - id: npm.audit-table
    title: ['{package} has a vulnerability: {advisory}', 'A vulnerability: {advisory}']
    category: audit
    match: '^│ (?:[Cc]ritical  |[Hh]igh   |[Mm]oderate  |[Ll]ow    ) *│ (?P<advisory>.+?) *│$'
    context: [{after: '^│ Package +│ (?P<package>\S+)', within: 6, presence: required}]
    advice: Upgrade the package, or override its version. The advisory may be newer than your change.
    examples: ["│ high          │ Prototype pollution │\n│ Package       │ shop-ui             │"]

  - id: pip-audit.vulnerable
    title: Dependencies have known vulnerabilities
    category: audit
    match: '^Found [1-9]\d* known vulnerabilit(?:y|ies)'
    context: [{after: '^(?P<advisory>\S+ +\S+ +(?:GHSA|PYSEC|CVE)-\S+)', within: 100, all: true}]
    advice: &upgrade Upgrade the packages listed. The advisories may be newer than your change.
    command: pip-audit --fix
    examples: ['Found 2 known vulnerabilities in 1 package']

  - id: trivy.vulnerable
    title: Trivy found {count} vulnerabilities
    category: audit
    # It prints the same table when it is set never to fail.
    rank: symptom
    match: '^Total: (?P<count>[1-9]\d*) \((?:UNKNOWN|LOW|MEDIUM|HIGH|CRITICAL): '
    context: [{after: '[│|] (?P<advisory>(?:CVE|GHSA)-\S+)', within: 400, until: '^Total: ', all: true}]
    advice: *upgrade
    examples: ['Total: 2 (HIGH: 1, CRITICAL: 1)']
