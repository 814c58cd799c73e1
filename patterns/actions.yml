# GitHub's own actions, the most common others, and the `gh` command.
patterns:
  - id: actions.not-allowed
    title: '{name} is not allowed in this repository'
    category: permission
    match: '(?P<name>\b[\w.-]+/[\w./-]+@\S+) (?:is|are) not allowed (?:to be used )?in '
    advice: Pin it as the repository's policy asks, or ask an administrator to allow it.
    examples: ['##[error]The action shop/pack@v1 is not allowed in shop/shop because all actions must be pinned']

  - id: actions.bad-input
    title: 'The workflow is wrong: {message}'
    category: config
    match:
      - '(?P<message>Input required and not supplied: (?![\w-]*(?:[Tt]oken|TOKEN|[Kk]ey|KEY|[Ss]ecret|SECRET|[Pp]assword|PASSWORD|credential))\S+)'
      - '(?P<message>Input does not meet YAML 1\.2 "Core Schema" specification: \S+)'
      - '^(?!.*The template is not valid).*\(Line: \d+, Col: \d+\): (?P<message>.+)'
      - '(?P<message>The `(?:set-env|add-path)` command is disabled)'
      - '(?P<message>Unable to get ACTIONS_ID_TOKEN_REQUEST_(?:URL|TOKEN) env variable)'
    advice: Check this step in the workflow file. `actionlint` finds many such mistakes.
    examples: ['##[error]Input required and not supplied: path']

  - id: actions.version-not-found
    title: 'The tool cannot be set up: {message}'
    category: config
    match:
      - "(?P<message>[Vv]ersion '?\\S+?'? with arch(?:itecture)? '?\\w+'? (?:was )?not found)"
      - "(?P<message>Unable to find (?:Node|Go) version '[^']+')"
      - "(?P<message>Could not find satisfied version for SemVer '?[^'\\s]+'?)"
      - '(?P<message>Unknown version \S+ for \w*ruby on \S+)'
      - '(?P<message>The specified \w+ version file at: .+ (?:does not|doesn''t) exist)'
      - '(?P<message>Could not find Xcode version that satisfied version spec.*|No pnpm version is specified|Multiple versions of pnpm specified)'
    unless: 'not found in the local cache'
    signature: '{message}'
    advice: Ask for a version that exists for this runner. Quote it, since YAML reads `3.10` as `3.1`.
    examples: ["##[error]The version '3.1' with architecture 'x64' was not found for Ubuntu 24.04."]

  - id: actions.cache-setup
    title: 'Caching cannot be set up: {message}'
    category: config
    rank: symptom
    match:
      - '(?P<message>Dependencies lock file is not found) in '
      - '(?P<message>Some specified paths were not resolved, unable to cache dependencies)'
      - 'No file in \S+ (?P<message>matched to \[.+\]), make sure you have checked out'
      - "(?P<message>Cache folder path is retrieved for \\w+ but doesn't exist on disk)"
      - '(?P<message>Failed to restore cache entry\. Exiting as fail-on-cache-miss is set)'
    unless: 'Restore cache failed'
    advice: Check out the repository first, and check `cache-dependency-path` or the cache's key.
    examples: ['##[error]Dependencies lock file is not found in /shop. Supported file patterns: package-lock.json']

  - id: actions.missing-tool
    title: '{name} is not installed'
    category: config
    match: 'Unable to locate executable file: (?P<name>\S+?)\. Please verify'
    advice: Install it in an earlier step.
    examples: ['##[error]Unable to locate executable file: pnpm. Please verify either the file path exists']

  - id: actions.artifact-missing
    title: ['The artifact {artifact} does not exist', The artifact does not exist]
    category: config
    match:
      - 'Artifact not found for name: (?P<artifact>.+)'
      - 'Unable to find (?:an artifact with the name: (?P<artifact>.+)|any artifacts for the associated workflow)'
    advice: Check that the job that uploads it ran first and passed, and that the names agree.
    examples: ['##[error]Unable to download artifact(s): Artifact not found for name: wheels']

  - id: actions.nothing-to-upload
    title: 'There is nothing to upload at {path}'
    category: config
    rank: symptom
    match: '^(?:Error: )?No files were found with the provided path: (?P<path>.+?)(?:\. No artifacts will be uploaded\.)?$'
    advice: Check the path, and that an earlier step made the files.
    examples: ['##[error]No files were found with the provided path: dist/*.whl. No artifacts will be uploaded.']
    counter-examples: ['##[warning]No files were found with the provided path: dist/*.whl. No artifacts will be uploaded.']

  - id: actions.label
    title: 'The pull request lacks a label: {message}'
    category: lint
    match: '^(?:Error: )?Label error\. (?P<message>Requires .+)'
    advice: Add a label that the check accepts, or ask a maintainer to.
    examples: ['##[error]Label error. Requires exactly 1 of: patch, minor. Found:']

  - id: actions.artifact-refused
    title: 'The artifact was refused: {message}'
    category: config
    match: '(?P<message>an artifact with this name already exists|Artifact storage quota has been hit|(?:artifact name is not valid|Artifact name is not valid|path for one of the files in artifact is not valid): .+)'
    advice: Give each job's artifact its own plain name, and check the storage quota.
    examples: ['##[error]Failed to CreateArtifact: (409) Conflict: an artifact with this name already exists on the workflow run']

  - id: actions.script-error
    title: 'The script threw {message}'
    category: exception
    rank: symptom
    match: '^(?:Error: )?Unhandled error: (?P<message>.+)'
    unless: 'Resource not accessible'
    advice: Check the `github-script` step. Pass values through `env`, not by pasting expressions into the code.
    examples: ['##[error]Unhandled error: ReferenceError: cart is not defined']

  - id: actions.pull-request-title
    title: The pull request's title does not follow the convention
    category: lint
    match: '(?:No release type found|Unknown (?:release type|scope) "[^"]*" found|No (?:scope|subject) found) in pull request title'
    advice: 'Edit the title to read like `fix: round the tax`.'
    examples: ['##[error]No release type found in pull request title "Round the tax".']

  - id: gh.no-token
    title: The gh command has no token
    category: config
    match: ['^gh: To use GitHub CLI in (?:a GitHub Actions workflow|automation), set the GH_TOKEN', '^To get started with GitHub CLI, please run:']
    advice: Set `GH_TOKEN` in the step's `env`.
    examples: ['gh: To use GitHub CLI in a GitHub Actions workflow, set the GH_TOKEN environment variable. Example:']

  - id: gh.refused
    title: 'GitHub refused a request: {message}'
    category: config
    rank: symptom
    match:
      - '^gh: (?P<message>.+ \(HTTP 4(?!29)\d\d\))$'
      - '^(?:pull request create failed: )?GraphQL: (?P<message>.+)'
      - '^HTTP (?P<message>4(?!29)\d\d: .+) \(https://\S+\)$'
    unless: 'Resource not accessible|rate limit'
    advice: Check the command's arguments, and the token's permissions.
    examples: ['gh: Not Found (HTTP 404)']

  - id: actions.uploaded
    title: An artifact's name and size, should it be deleted
    rank: note
    match: '^Artifact (?P<artifact>.+?)(?:\.zip)? has been successfully uploaded! Final size is (?P<bytes>\d{1,15}) bytes\. Artifact ID is (?P<artifact_id>\d{1,20})$'
    examples: [{log: 'Artifact junit has been successfully uploaded! Final size is 512 bytes. Artifact ID is 7', captures: {artifact: junit}}]
