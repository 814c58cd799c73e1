# Releasing and deploying.
patterns:
  - id: goreleaser.failed
    title: ['GoReleaser failed: {message}', GoReleaser failed]
    category: build
    rank: symptom
    match: '^\s*⨯ (?:release|build) failed after \S+(?: +error=(?P<message>.*))?'
    context: [{after: '^\s+│ (?P<message>.+)', within: 12, all: true}]
    signature: '{message}'
    advice: Try the release locally.
    command: goreleaser release --snapshot --clean
    examples: [{log: '  ⨯ release failed after 2s   error=git is in a dirty state', captures: {message: git is in a dirty state}}]

  - id: changesets.missing
    title: Packages have changed, but there is no changeset
    category: lint
    match: 'Some packages have been changed but no changesets were found'
    context: [{after: "If this change doesn't need a release", within: 1}]
    advice: Add a changeset and commit it. Use `--empty` if the change needs no release.
    command: npx changeset add
    examples: ['🦋  error Some packages have been changed but no changesets were found. Run `changeset add` to resolve this error.']

  - id: publish.version-exists
    title: This version is already published
    category: config
    match:
      - 'cannot publish over (?:the )?previously published version'
      - '^error: crate (?:version )?\S+ (?:is already uploaded|already exists on)'
      - '^(?:HTTPError: 400 .*|\s+)File already exists(?:\. See| \(''\S+\.(?:whl|gz)'')'
      - '^Repushing of gem versions is not allowed'
    advice: Raise the version. A registry never accepts one twice.
    examples: ['npm error You cannot publish over the previously published versions: 1.2.0.']

  - id: twine.check
    title: 'The package would be refused: {message}'
    category: config
    match: '^Checking \S+\.(?:whl|gz): FAILED'
    context: [{after: '^(?:ERROR|WARNING)? +(?P<message>\S.*)', within: 6, until: '^Checking ', all: true}]
    signature: '{message}'
    advice: Correct the package's metadata, or the markup of its README.
    examples: ["Checking dist/shop-1.0.tar.gz: FAILED\nERROR    `long_description` has syntax errors in markup"]

  - id: pages.deployment-failed
    title: 'GitHub Pages refused the deployment: {message}'
    category: config
    match: '^(?:Error: )*(?P<message>Failed to create deployment \(status: 40\d\)|Get Pages site failed)'
    signature: '{message}'
    advice: 'Set Pages to build from GitHub Actions, and give the job `pages: write` and `id-token: write`.'
    examples: ['##[error]Error: Failed to create deployment (status: 404) with build version 1f2e.']

  - id: aws.refused
    title: 'AWS refused {operation}: {code}'
    category: permission
    rank: symptom
    match: 'An error occurred \((?P<code>AccessDenied\w*|ExpiredToken\w*|Invalid(?:AccessKeyId|ClientTokenId)|SignatureDoesNotMatch|Unauthorized\w+|403)\) when calling the (?P<operation>\w+) operation'
    advice: Check the job's credentials and its role's policy. A pull request from a fork gets no secrets.
    examples: ['upload failed: An error occurred (AccessDenied) when calling the PutObject operation: Access Denied']
