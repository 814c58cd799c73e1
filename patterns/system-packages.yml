# The system's package managers, and building RPMs.
patterns:
  - id: system.missing-package
    title: 'The package {name} is not available'
    category: dependency
    match:
      - '^E: (?:Unable to locate package (?P<name>\S+)|Package ''(?P<name>\S+)'' has no installation candidate|Version ''\S+'' for ''(?P<name>\S+)'' was not found)'
      - '(?:Error: Unable to find a match: |No matching package to install: ''|Error: No Package found for |^No match for argument: (?=\S+\()|error: target not found: )(?P<name>[^'']+)'
      - '^\s+(?P<name>\S+) \(no such package\):'
      - '^Error: No (?:available formula|formulae or casks found for)[^"]*?"?(?P<name>[\w@./+-]+)"?\.?$'
    signature: '{name}'
    advice: Update the package lists first, and check the name on this release of the system.
    examples:
      - {log: 'E: Unable to locate package libbarcode-dev', captures: {name: libbarcode-dev}}
      - 'Error: Unable to find a match: barcode-devel'
      - '  barcode-dev (no such package):'
      - {log: 'Error: No available formula with the name "barcode".', captures: {name: barcode}}

  - id: system.unmet-dependency
    title: A package's dependencies cannot be met
    category: dependency
    match:
      - '^ (?:\S+ :| {3,}) (?:Pre)?Depends: .* but '
      - '(?:- |Problem(?: \d+)?: )(?:nothing provides |package \S+ (?:from \S+ )?requires .*, but none of the providers)'
      - '^\s+\S.* is needed by \S+$'
    advice: Check that the package sources suit this release of the system, and any pinned versions.
    examples:
      - ' till : Depends: libbarcode1 (>= 2) but it is not going to be installed'
      - '  - nothing provides libbarcode.so.1 needed by till-1.0-1.x86_64'
      - "\tbarcode-devel is needed by till-1.0-1.x86_64"

  # Not a missing or expired key, which apt names. It says this when it could not save the index whole.
  - id: apt.damaged-index
    title: A package index was damaged on its way to the disk
    category: disk
    transient: true
    match: '^E: The repository .* is not signed\.$'
    context: [{before: 'At least one invalid signature was encountered', within: 1, presence: required}]
    advice: Re-run the job. If it happens again, check that the runner's disk is not full.
    examples: ["W: GPG error: At least one invalid signature was encountered.\nE: The repository 'http://mirror.example.com stable InRelease' is not signed."]

  - id: apt.stale-source
    title: A package source is out of date
    category: dependency
    match:
      - '^E: Failed to fetch \S+ +40[34] '
      - '^E: (?:The repository .* (?:is not signed|does not have a Release file|no longer has a Release file|is no longer signed)|Release file for .* is expired|There were unauthenticated packages)'
    advice: Run `apt-get update` before installing, and check the source's address and key.
    examples:
      - 'E: Failed to fetch http://mirror.example.com/jq.deb  404  Not Found'
      - "E: The repository 'http://mirror.example.com old Release' does not have a Release file."

  - id: apt.locked
    title: Another process held the package manager's lock
    category: runner
    transient: true
    match: '^E: Could not get lock .*(?:It is held by process|temporarily unavailable)'
    advice: Re-run the job, or wait for the lock with `-o DPkg::Lock::Timeout=120`.
    examples: ['E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 2214 (apt-get)']

  - id: system.install-failed
    title: A package could not be installed
    category: dependency
    rank: symptom
    match: ['^dpkg: error processing (?:package|archive) ', '^Error: The `brew link` step did not complete', '^\s*file \S+ (?:from install of \S+ )?conflicts (?:with file|between attempted)']
    context: [{after: '^(?: |Could not symlink )(?P<message>\S.*)', within: 2}]
    advice: The reason is beside this line. Often two packages hold the same file.
    examples:
      - 'dpkg: error processing package till (--configure):'
      - 'Error: The `brew link` step did not complete successfully'
      - '  file /usr/bin/till conflicts between attempted installs of till-1 and till-2'

  - id: rpm.files
    title: 'The spec''s file list is wrong: {message}'
    category: build
    match: '^(?:error: |    )(?P<message>(?:File|Directory) not found(?: by glob)?: .+|Installed \(but unpackaged\) file\(s\) found:|Empty %files file .+)'
    context: [{after: '^   (?P<files>/.+)', until: '^(?!   /)', within: 20, all: true}]
    signature: "{message}\n{files}"
    advice: Make `%files` list exactly what `%install` puts in the build root.
    examples: ['error: File not found: /builddir/build/BUILDROOT/till/usr/bin/till']

  - id: rpm.spec-error
    title: 'The RPM could not be built: {message}'
    category: build
    match:
      - '^error: (?P<message>(?:line \d+: (?:Unknown tag|Illegal char|Empty tag|Dependency tokens|second %|%)|Bad (?:source|file): |Architecture is (?:not included|excluded)|No patch number|%patchN is obsolete).*)'
      - '^(?P<message>\d+ out of \d+ hunks? FAILED -- saving rejects .*|No file to patch\.  Skipping patch\.)'
    advice: Check the spec file, and that its sources and patches suit this version.
    examples: ['error: line 4: Unknown tag: Verson: 1', '1 out of 2 hunks FAILED -- saving rejects to file cart.c.rej']

  - id: system.failed
    title: Installing or building packages failed
    category: dependency
    rank: roll-up
    match:
      - '^(?:E: (?:Unable to fetch some archives|Some index files failed|Sub-process \S+ returned an error|Unable to correct problems|Unable to acquire the dpkg)|ERROR: unable to select packages|The following packages have unmet dependencies|Failed to resolve the transaction)'
      - '^\s*(?:error: )?(?:Bad exit status from \S+ \(%\w+\)|RPM build errors:|Failed build dependencies:)'
      - '^(?:Child return code was: [1-9]|EXCEPTION: \[Error\(|mockbuild\.exception\.\w+: Command failed|ERROR: Exception\(\S+\) Config\(|ERROR: Command failed:$|Copr build error: )'
    examples:
      - 'E: Unable to fetch some archives, maybe run apt-get update or try with --fix-missing?'
      - 'error: Bad exit status from /var/tmp/rpm-tmp.a1B2c3 (%build)'
      - 'Child return code was: 1'
