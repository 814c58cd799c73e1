# git, Git LFS, and checks that generated files are up to date.
patterns:
  - id: git.conflict
    title: 'A merge conflict in {file}'
    category: config
    match:
      - '^CONFLICT \([\w/ ]+\): (?:Merge conflict in )?(?P<file>\S+)'
      - '^error: patch failed: (?P<file>\S+):(?P<line>\d+)$'
    signature: '{file}'
    advice: Rebase on the base branch and resolve the conflict, or refresh the patch.
    examples: ['CONFLICT (content): Merge conflict in src/cart.c', 'error: patch failed: src/cart.c:12']

  - id: git.missing-ref
    title: git could not find a commit or branch
    category: config
    rank: symptom
    match:
      - '^\s*fatal: (?:[Cc]ouldn.t find remote ref|reference is not a tree|bad (?:object|revision)|ambiguous argument|Invalid (?:revision range|symmetric difference)|Remote branch \S+ not found|Not a valid (?:object|commit) name|\S+ no merge base|remote error: upload-pack: not our ref)'
      - '^(?:fatal: )?Fetched in submodule path .* but it did not contain'
      - '^error: pathspec .* did not match any file'
    # Scripts often carry on after these, so they count only where the step ends soon after.
    context: &ends-step [{after: 'exit(?:ed with| code| status)|^Build step |^Finished: ', within: 25, presence: required, shared: true}]
    advice: Check that it was pushed. A shallow checkout lacks history, so try `fetch-depth` of 0.
    examples:
      - "fatal: couldn't find remote ref refs/heads/till\nProcess completed with exit code 1."
      - "fatal: Fetched in submodule path 'barcode', but it did not contain 1f2e3d4.\nProcess completed with exit code 1."
      - "error: pathspec 'till' did not match any file(s) known to git\nProcess completed with exit code 1."
    counter-examples: ['fatal: bad object 1f2e3d4']

  - id: git.access-denied
    title: git was refused access to a repository
    category: permission
    rank: symptom
    match:
      - '^\s*"?fatal: (?:Authentication failed for|could not read (?:Username|Password) for|repository ''.*'' not found|unable to access .* error: 40[134])'
      - '(?:Permission denied \(publickey|^Host key verification failed)'
    context: *ends-step
    advice: Check the address and the job's credentials. A pull request from a fork gets no secrets.
    examples:
      - "fatal: Authentication failed for 'https://git.example.com/a.git/'\nProcess completed with exit code 1."
      - "git@git.example.com: Permission denied (publickey).\nProcess completed with exit code 1."

  - id: git.dubious-ownership
    title: git refuses a repository that another user owns
    category: permission
    rank: symptom
    match: '^fatal: (?:detected dubious ownership|unsafe repository )'
    advice: This is usual in a container. Add the folder to git's `safe.directory` setting first.
    examples: ["fatal: detected dubious ownership in repository at '/github/workspace'"]

  - id: git.no-identity
    title: git has no name to commit under
    category: config
    match: '^(?:Author|Committer) identity unknown$'
    block: {until: '^fatal: (?:empty ident|unable to auto-detect)', within: 16}
    advice: Set `user.name` and `user.email` with `git config` before the commit.
    examples: [Author identity unknown]

  - id: git.nothing-to-commit
    title: git had nothing to commit
    category: config
    rank: symptom
    match: '^nothing (?:added )?to commit'
    context: [{after: 'exit code 1\b', within: 1, presence: required}]
    generic: true
    advice: '`git commit` fails then. Commit only if `git diff --cached --quiet` fails.'
    examples: ["nothing to commit, working tree clean\nProcess completed with exit code 1."]

  - id: git.push-rejected
    title: 'The push was rejected: {message}'
    category: permission
    match: '^ ! \[(?:remote )?rejected\] .*\((?P<message>(?P<behind>fetch first|non-fast-forward|stale info)|.+)\)$'
    advice: ['The branch has moved on ({behind}). Fetch and rebase before pushing.', Read what the host says above this line. It may be a rule of the branch or a limit of the token.]
    examples: [' ! [rejected]        main -> main (fetch first)']

  - id: git.lfs
    title: Git LFS could not fetch a file
    category: dependency
    match: '(?:This repository (?:is over its data quota|exceeded its LFS budget)|Object does not exist on the server|files? that should have been (?:a )?pointers?, but)'
    rank: symptom
    advice: Push the file with `git lfs push --all`, and check the repository's LFS quota.
    examples: ['[1f2e3d4] Object does not exist on the server: [404]']

  # Many steps print a diff, and many generators can change one file, so the changed lines are the signature.
  - id: git.files-differ
    title: '{file} differs from what is committed'
    category: lint
    rank: symptom
    explained-by: [lint, test, compile, type, build, dependency]
    match: '^diff --git [ai]/\S+ [bw]/(?P<file>\S+)$'
    context:
      - {after: '^(?!\+\+\+ |--- )(?P<change>[-+].*)', until: &diff-ends '^(?![-+ @\\]|index |(?:new|deleted|old) (?:file )?mode |$)', within: 400, all: true}
    block: {until: *diff-ends, within: 400}
    signature: "{file}\n{change}"
    advice: Run the step's generator or formatter locally, and commit what it changes.
    examples: ["diff --git a/prices.gen.go b/prices.gen.go\n@@ -1 +1 @@\n-const Rate = 19\n+const Rate = 20"]

  - id: diff.files-differ
    title: '{old} and {new} differ'
    category: lint
    rank: symptom
    explained-by: [lint, test, compile, type, build, dependency]
    match: '^--- (?P<old>\S+)\t\d{4}-\d\d-\d\d [\d:.]+ [-+]\d{4}$'
    context:
      - {after: '^\+\+\+ (?P<new>\S+)\t', within: 1, presence: required}
      - {after: '^(?!\+\+\+ |--- )(?P<change>[-+].*)', until: *diff-ends, within: 400, all: true}
      - {after: 'exit(?:ed with| code) [1-9]', until: '^(?![-+ @\\]|diff |$|.*exit)', within: 400, presence: required, shared: true}
    block: {until: *diff-ends, within: 400}
    signature: "{old}\n{change}"
    advice: If the change is meant, update the expected file. If a generator writes it, run that and commit the result.
    examples:
      - log: "--- want.txt\t2027-01-03 02:26:25.591748462 +0000\n+++ got.txt\t2027-01-03 02:26:25.591825086 +0000\n@@ -1 +1 @@\n-19\n+20\nProcess completed with exit code 1."
        captures: {old: want.txt, new: got.txt}

  - id: git.dirty-tree
    title: 'The step changed {changed}'
    category: lint
    rank: symptom
    explained-by: [lint, test, compile, type, build, dependency]
    match: '^#? ?Changes not staged for commit:$'
    context:
      - {after: '^#?\s+(?:modified|deleted): +(?P<changed>.+)', within: 40, until: '^Untracked|^no changes', all: true, presence: required}
      # Scripts also print the status for information, and a diff says more.
      - {after: 'exit(?:ed with| code) [1-9]', within: 15, presence: required}
      - {after: '^diff --git ', within: 15, presence: forbidden}
    generic: true  # it does not say how the files changed
    advice: Run the step's generator or formatter locally, and commit what it changes.
    examples: ["Changes not staged for commit:\n\tmodified:   docs/prices.md\n\nProcess completed with exit code 1."]
    counter-examples: ["Changes not staged for commit:\n\tmodified:   docs/prices.md"]

  # Before the project's own commands have run, so the change cannot be what damaged it.
  - id: git.damaged-checkout
    title: The runner's copy of the repository is damaged
    category: runner
    transient: true
    steps: &checkout [get_sources, 'Run actions/checkout@*', Checkout, Checkout code, Checkout repository, Check out code]
    match:
      - '^(?:fatal|error): Unable to create ''\S+\.lock'': File exists'
      - '^(?:fatal|error): (?:object file \S+ is empty|(?:loose|packed) object \w+ .*is corrupt|index file (?:corrupt|smaller than expected)|shallow file has changed since we read it)'
    advice: Re-run the job. If it happens again on the same runner, empty its working folder.
    examples:
      - "fatal: Unable to create '/builds/shop/.git/shallow.lock': File exists."
      - 'fatal: loose object 1f2e3d4 (stored in .git/objects/1f/2e3d4) is corrupt'

  # Later, as on a push, this also follows a refusal or too large a pack.
  - id: git.fetch-cut-short
    title: The checkout's download was cut short
    category: network
    transient: true
    steps: *checkout
    match: '^fatal: (?:[Tt]he remote end hung up unexpectedly|fetch-pack: invalid index-pack output|expected flush after ref listing)'
    context: [{before: '^(?:remote: |fatal: remote error|error: RPC failed; HTTP 4|.*returned error: 4)(?!\w+ing objects|Total )', within: 5, presence: forbidden}]
    advice: Re-run the job. If it fails again, look at the host's status page.
    examples: ['fatal: the remote end hung up unexpectedly']
    counter-examples: ["remote: This repository is disabled.\nfatal: the remote end hung up unexpectedly"]

  - id: git.lock-advice
    title: What git prints below a lock that it could not take
    rank: noise
    match: '^(?:Another git process seems to be running|an editor opened by ''git commit''|are terminated then try again|may have crashed in this repository earlier|remove the file manually to continue)'
    examples: ['remove the file manually to continue.']

  - id: git.failed
    title: A git command failed
    category: build
    rank: roll-up
    match:
      - '^\s*fatal: (?:clone of .* failed|[Tt]he remote end hung up|Could not read from remote repository|(?:fetch-pack: invalid )?index-pack|expected flush after|.*smudge filter lfs failed)'
      - '^(?:Failed to clone ''|Automatic merge failed; |error: failed to push some refs|Please make sure you have the correct access rights|and the repository exists\.)'
    examples: ['fatal: the remote end hung up unexpectedly', 'Automatic merge failed; fix conflicts and then commit the result.']

  - id: git.harmless
    title: What git prints when a script only asks for a version
    rank: noise
    match: '^fatal: (?:No names found, cannot describe|no tag exactly matches|No tags can describe|ref HEAD is not a symbolic ref)'
    examples: ['fatal: No names found, cannot describe anything.']
