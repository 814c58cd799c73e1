# Containers: Docker, BuildKit, Compose, Podman and kaniko.
patterns:
  - id: docker.image-missing
    title: An image does not exist, or may not be pulled
    category: image
    match:
      - '(?:manifest for \S+ not found|manifest unknown|pull access denied|no matching manifest for |no match for platform in manifest)'
      - '(?:failed to resolve source metadata for|failed to resolve reference|failed to solve:) \S+ (?:\S+ )?not found$'
    unless: '(?i)\bwarning\b|cache'
    rank: symptom
    # Scripts often carry on after these, so they count only where the step ends soon after.
    context: &ends-step [{after: 'exit(?:ed with| code| status)|^Build step |^Finished: ', within: 25, presence: required, shared: true}]
    advice: Check the image's name, tag and platform, and log in if it is private. A re-run will not help.
    examples:
      - "Error response from daemon: manifest for shop/till:9 not found: manifest unknown\nProcess completed with exit code 1."
      - "ERROR: failed to resolve source metadata for shop/till:9: shop/till:9: not found\nProcess completed with exit code 1."

  - id: docker.pull-failed
    title: An image could not be pulled
    category: image
    transient: true
    match: '(?:[Ff]ailed to pull image|error pulling image configuration|failed to (?:resolve source metadata|fetch (?:anonymous|oauth) token|do request|copy: httpReadSeeker)|pinging container registry).*(?:[Tt]ime(?:out|d out)|deadline exceeded|\bEOF\b|\b5\d\d [A-Z]|dial tcp)'
    unless: '\blocalhost\b|\b127\.0\.0\.1\b|not found|denied|unauthorized'
    advice: Re-run the job. If it fails again, look at the registry's status page.
    examples: ['error pulling image configuration: download failed after attempts=6: unexpected EOF']

  - id: docker.pulling
    title: An image is not yet on this machine
    rank: noise
    match: '^Unable to find image ''\S+'' locally$'
    examples: ["Unable to find image 'shop/till:1' locally"]

  - id: docker.dockerfile-error
    title: 'The Dockerfile has an error: {message}'
    category: build
    match:
      - '[Dd]ockerfile parse error (?:on )?line (?P<line>\d+): (?P<message>.+)'
      - 'failed to compute cache key: .*(?P<message>"/?(?P<name>[^"]+)":? not found)'
      - '^(?P<message>(?:COPY|ADD) failed: .+)'
    signature: '{message}'
    advice: Build the image locally. A file to copy must be in the build context, and not in .dockerignore.
    examples:
      - 'ERROR: failed to solve: dockerfile parse error on line 3: unknown instruction: RUNN'
      - {log: 'ERROR: failed to solve: failed to compute cache key: "/dist/till": not found', captures: {name: dist/till}}
      - 'COPY failed: file not found in build context: stat dist: file does not exist'

  - id: docker.build-error
    title: 'The image could not be built or pushed: {message}'
    category: image
    rank: symptom
    explained-by: [build, image, network, rate-limit, disk, memory, compile, dependency]
    match: '^ERROR: (?:failed to build: )?(?:failed to solve: (?!process "|executor failed|.*not found$)(?P<message>.*(?P<refused>denied|[Uu]nauthorized|403 Forbidden|insufficient_scope).*|.+))|^ERROR: (?:failed to build: )?(?P<message>invalid tag "(?P<tag>[^"]*)".*)'
    advice:
      - 'The registry said {refused}. The job must be logged in to it, and allowed to write.'
      - 'An image''s name must be in lower case, and its tag only letters, digits and `._-`. Correct {tag}.'
      - Build the image locally, with the same context and options.
    examples:
      - 'ERROR: failed to solve: failed to read dockerfile: open Dockerfile: no such file or directory'
      - 'ERROR: invalid tag "Shop/till": repository name must be lowercase'

  - id: docker.daemon-error
    title: 'Docker: {message}'
    category: image
    rank: symptom
    match:
      - '^(?:docker: |ERROR: |Error: )?Error response from daemon: (?!No such |[Cc]ontainer \S+ is not running)(?!manifest |pull access)(?P<message>.+)'
      - '^(?:docker: |ERROR: )?(?P<message>Cannot connect to the Docker daemon at \S+|invalid reference format.*|(?:denied|unauthorized): (?:requested access|installation not allowed|permission_denied|authentication required|incorrect username).*)'
      - '^(?P<message>exec \S+: exec format error)'
    context: *ends-step
    advice: Run the same Docker command locally.
    examples:
      - "docker: Error response from daemon: Bind for 0.0.0.0:5432 failed: port is already allocated.\nProcess completed with exit code 1."
      - "docker: invalid reference format.\nProcess completed with exit code 1."
      - "exec /bin/sh: exec format error\nProcess completed with exit code 1."

  - id: docker.service-failed
    title: A service container did not start
    category: image
    rank: symptom
    generic: true
    match: '^(?:dependency failed to start: container |Failed to initialize container |One or more containers failed to start)'
    advice: Print the container's log, and check its health check.
    examples: ['dependency failed to start: container shop-db-1 is unhealthy']

  - id: docker.step-failed
    title: A step of the image's build failed
    category: build
    rank: roll-up
    match:
      - 'process ".*" did not complete successfully: exit code: '
      - 'executor failed running \[.*\]: exit code: '
      - 'The command ''.*'' returned a non-zero code: '
      - '^(?:Error: building at STEP |error building image: error building stage: |ERROR: Service ''.*'' failed to build)'
      - '^(?:Error: )?(?:buildx (?:bake )?failed with: |Docker (?:pull|build) failed with exit code)'
      - '^#\d+ ERROR: '
    examples:
      - 'ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully: exit code: 2'
      - 'executor failed running [/bin/sh -c make]: exit code: 2'
      - "The command '/bin/sh -c make' returned a non-zero code: 2"
      - 'Error: building at STEP "RUN make": while running runtime: exit status 2'
      - Docker pull failed with exit code 1

  - id: docker.frame
    title: What Docker prints around an error
    rank: noise
    match:
      - '^(?:------|--------------------|\S*Dockerfile\S*:\d+)$'
      - '^(?:See|Run) ''docker \w+ --help'''
      - '^#\d+ (?:CANCELED$|DONE [\d.]+s$|\[[^\]]*\d+/\d+\] RUN )'
      - '^(?: > \[[^\]]*\d+/\d+\] |Step \d+/\d+ : )RUN '
      - '^#\d+ (?:sha256:|extracting |resolve |transferring |CACHED$|\.\.\.$|\[[^\]]*\] (?:FROM|COPY|WORKDIR|load) )'
      - '^(?:Build summary supported!|builder-[\w-]+/builder-[\w-]+/\w+|View build details: \S+|Reference|Check build summary support)$'
    examples: ['Dockerfile:12']

  - id: docker.repeated-output
    title: The end of a failed step's output, which BuildKit prints again
    rank: noise
    match: '^\d+\.\d+ '
    context:
      - {before: '^ > \[.*:$', until: '^------$', within: 15, presence: required}
      - {before: '^#\d+ ERROR: ', within: 100, presence: required}
    examples: ["#6 ERROR: exit code: 100\n------\n > [2/5] RUN make:\n2.104 E: Unable to locate package libtax"]
