# pip, uv, Poetry, Pipenv and conda, and the runners tox and nox.
patterns:
  - id: pip.no-version
    title: pip found no release of {requirement}
    category: dependency
    # pip says the same when it could not reach the index.
    rank: symptom
    explained-by: [network, rate-limit]
    match: '^\s*(?:ERROR: )?(?:Could not find a version that satisfies the requirement|No matching distribution found for) (?P<requirement>(?P<name>[\w.-]+)\S*)'
    signature: '{requirement}'
    advice: Check the name and version, and that a release supports this job's Python and platform.
    examples:
      - log: 'ERROR: Could not find a version that satisfies the requirement shop-rates==9.0 (from versions: 1.0)'
        captures: {name: shop-rates, requirement: shop-rates==9.0}

  - id: pip.conflict
    title: ['The requirements conflict: {requirements}', The requirements conflict]
    category: dependency
    match:
      - '^\s*ERROR: Cannot install (?P<requirements>.*) because these package versions have conflicting dependencies'
      - '^\s*(?:pkg_resources\.)(?:ContextualVersionConflict|VersionConflict|DistributionNotFound): '
    context: [{after: '^\s+(?P<detail>The user requested .+|\S+ \S+ depends on .+)', within: 15, all: true}]
    advice: Loosen or align the pins that disagree.
    examples: ['ERROR: Cannot install shop==1.0 and rates==2.0 because these package versions have conflicting dependencies.']

  - id: pip.python-version
    title: A package needs another version of Python
    category: dependency
    match: '^\s*(?:ERROR: )?(?:Package ''[^'']+'' requires a different Python|\S+ requires Python ''[^'']+'' but the running Python|Poetry was unable to find a compatible version)'
    advice: Change the job's version of Python, or pin a release that supports it.
    context: [{before: '^The currently activated Python version (?P<detail>.+)', within: 4}]
    examples:
      - 'ERROR: Package ''shop'' requires a different Python: 3.8.18 not in ''>=3.9'''
      - 'Poetry was unable to find a compatible version.'

  - id: pip.bad-requirement
    title: 'pip cannot use a requirement: {message}'
    category: dependency
    match:
      - '^\s*(?:ERROR: )?(?P<message>(?:Could not open requirements file|Invalid requirement|Double requirement given): .+)'
      - '^\s*ERROR: (?P<message>THESE PACKAGES DO NOT MATCH THE HASHES|In --require-hashes mode.+|.+ (?:is not a supported wheel on|does not appear to be a Python project|is not installable).*)'
    context: [{after: '^\s+(?P<detail>\S+(?:==\S+)? from \S+)', within: 1}]
    advice: Correct the requirement, its path or its hash.
    examples: ["ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'dev.txt'"]

  - id: pip.externally-managed
    title: pip may not install into the system's Python
    category: config
    match: '^error: externally-managed-environment'
    advice: Install into a virtual environment, or set up Python with `actions/setup-python` first.
    examples: ['error: externally-managed-environment']

  - id: pip.build-failed
    title: ['{package} did not build', A package did not build]
    category: build
    rank: roll-up
    match:
      - '^\s*(?:ERROR: )?Failed (?:building wheel for|to build) (?!installable)(?P<package>[\w.-]+)'
      - '^\s*ERROR: (?:Could not build wheels for|Failed to build|Command errored out with exit status|Backend subprocess exited)'
      - '^\s*error: (?:subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|failed-wheel-build)'
      - '^\s*× (?:.* did not run successfully|Encountered error while|Failed to build)'
      - '^\s*error: [Cc]ommand ''[^'']+'' failed with exit (?:status|code)'
      - '^\s*Command ".*" failed with error code \d'
      - '^Solving environment: .*failed'
      - '^\s*[├╰]─▶ (?:The build backend returned an error|Call to `\S+` failed)'
    examples: ['  ERROR: Failed building wheel for rates', '  error: subprocess-exited-with-error']

  - id: pip.notice
    title: What pip prints that is no failure
    rank: noise
    match:
      - '^\s*(?:note: This (?:error originates from a subprocess|is an issue with the package)|hint: See above for details)'
      - '^ERROR: pip''s dependency resolver does not currently take into account'
      - '^ERROR: \S+ \S+ (?:has requirement .*, but you''ll have|requires .*, which is not installed)'
      - '^\[notice\] (?:A new release of pip|To update, run)'
      - '^(?:WARNING: )?You (?:are using pip version|should consider upgrading via)'
    examples: ['[notice] A new release of pip is available: 24.0 -> 25.0']

  - id: setuptools.error
    title: 'The package''s metadata is wrong: {message}'
    category: config
    match: '^\s*(?:error in \S+ setup command: |error: (?=Multiple top-level packages|invalid command|package directory ))(?P<message>.+)'
    advice: Correct `pyproject.toml` or `setup.py`, or use a version of setuptools that accepts it.
    examples: ['error in shop setup command: use_2to3 is invalid.']

  - id: uv.no-solution
    title: ['uv cannot resolve the dependencies: {message}', uv cannot resolve the dependencies]
    category: dependency
    match: '^\s*(?:×|error:) No solution found when resolving'
    context: [{after: '^\s+(?:╰─▶ |cause: )?(?P<message>\S.*)', within: 12, until: '^(?:\S|$)', all: true}]
    advice: Check the names and versions that it lists, and loosen any pins that disagree.
    examples: ["  × No solution found when resolving dependencies:\n  ╰─▶ Because there is no version of rates==9.0"]

  - id: uv.lockfile-stale
    title: '`uv.lock` is out of date'
    category: dependency
    match: 'The lockfile at `uv\.lock` needs to be updated'
    advice: Lock again, and commit the result.
    command: uv lock
    examples: ['error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.']

  - id: uv.missing-command
    title: uv cannot find the command {name}
    category: config
    match: '^error: Failed to spawn: `(?P<name>[^`]+)`'
    context: [{after: '^\s+(?:Caused by|cause): (?P<detail>.+)', within: 1}]
    advice: Add its package to the project, and sync the group or extra that holds it.
    examples: ['error: Failed to spawn: `pytest`']

  - id: poetry.lockfile-stale
    title: The lock file is out of date
    category: dependency
    match:
      - '^(?:Error: )?pyproject\.toml changed significantly since poetry\.lock'
      - '^Error: poetry\.lock is not consistent with'
      - '^Your Pipfile\.lock \(\w+\) is out of date'
      - '^Pipfile\.lock is out-of-date'
    advice: Run `poetry lock` or `pipenv lock`, and commit the result.
    examples:
      - 'pyproject.toml changed significantly since poetry.lock was last generated.'
      - 'Pipfile.lock is out-of-date. Run $ pipenv lock to update.'

  - id: poetry.no-solution
    title: Poetry cannot resolve the dependencies
    category: dependency
    match: ['^\s*(?:So, because|Because) .*version solving failed\.', '^\s*Unable to find installation candidates for ']
    unless: 'pub get|Dart SDK|[Ff]lutter|from sdk'
    advice: Check the names and versions that it lists, and loosen any pins that disagree.
    examples: ["Because shop depends on rates (^9.0) which doesn't match any versions, version solving failed."]

  - id: conda.no-solution
    title: conda cannot resolve the environment
    category: dependency
    match:
      - '^(?:PackagesNotFoundError|ResolvePackageNotFound|(?:LibMamba)?UnsatisfiableError|PackageNotFoundError: Packages? missing)\b'
      - '(?<!critical )libmamba Could not solve for environment specs'
    context: [{after: '^\s+(?:- |[├└]─ )(?P<detail>.+)', within: 15, all: true}]
    advice: Check the versions and channels, and that the packages exist for this platform.
    examples: ["PackagesNotFoundError: The following packages are not available from current channels:\n\n  - rates=9.0"]

  - id: tox.no-interpreter
    title: The job lacks the Python that tox or nox asks for
    category: config
    rank: symptom
    match: ['^ERROR: +(?:\S+: +)?InterpreterNotFound: ', 'failed with could not find python interpreter', '^nox > Session \S+ failed: Python interpreter']
    advice: Set up that version of Python in the job.
    examples: ['ERROR: InterpreterNotFound: python3.9']

  - id: tox.failed
    title: A tox or nox environment failed
    category: build
    rank: roll-up
    match:
      - '^ERROR: +(?:InvocationError|\S+: +commands failed|invocation failed|\S+: +could not install deps)'
      - '^\s*\S+: FAIL (?:code -?\d|✖)'
      - '^\S+: exit -?\d+ \([\d.]+ seconds\)'
      - '^\s*evaluation failed :\('
      - '^nox > (?:Command .* failed with exit code|Session \S+ failed\.|\* \S+: failed)'
    examples: ['ERROR:   py311: commands failed', '  py: FAIL code 1 (0.90=setup[0.87]+cmd[0.03] seconds)']

  - id: tox.fail-fast
    title: tox or nox stops at a failed environment
    rank: note
    match:
      - '\btox (?:[^\s&|;]+ +)*?--fail-fast\b'
      - '\bnox (?:[^\s&|;]+ +)*?(?:-x|--stop-on-first-error)(?: |$)'
    not-run: the environments after the first failure
    keep-going: Leave out the flag that stops at the first failure.
    examples:
      - 'tox run --fail-fast'
      - 'nox -x'

  - id: conda.failed
    title: conda cannot resolve the environment
    category: dependency
    rank: roll-up
    match: '^critical libmamba Could not solve for environment specs'
    examples: [critical libmamba Could not solve for environment specs]
