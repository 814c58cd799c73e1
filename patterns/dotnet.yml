# .NET's compilers, MSBuild, NuGet and test runners. MSBuild repeats each error at the end, with its project in brackets.
patterns:
  - id: dotnet.compile-error
    title: '{code}: {message}'
    category: compile
    match:
      - '^\s*(?:\d+>)?(?P<file>\S.*?)\((?P<line>\d+),(?P<column>\d+)[,\d]*\): error (?P<code>(?:CS|FS|BC|RZ|XLS|AVLN)\d+): (?P<message>The (?:type or namespace )?name ''(?P<name>\w+).*?|.+?)(?: \[[^\[\]]+proj[^\[\]]*\])?$'
      - '^\s*(?:\d+>)?(?:CSC|FSC|vbc) ?: error (?P<code>\w+): (?P<message>.+?)(?: \[[^\[\]]+proj[^\[\]]*\])?$'
    signature: &code-and-message '{code} {message}'
    advice: Fix the first error; later ones often follow from it.
    command: dotnet build
    examples:
      - log: "/shop/Cart.cs(4,16): error CS0103: The name 'rate' does not exist in the current context [/shop/Shop.csproj]"
        captures: {file: /shop/Cart.cs, name: rate, message: "The name 'rate' does not exist in the current context"}
      - "CSC : error CS5001: Program does not contain a static 'Main' method suitable for an entry point"

  - id: dotnet.analyzer
    title: '{code}: {message}'
    category: lint
    match: '^\s*(?:\d+>)?(?P<file>\S.*?\.(?:cs|vb|fs|razor))\((?P<line>\d+),(?P<column>\d+)[,\d]*\): error (?!CS\d|FS\d|BC\d|RZ\d)(?P<code>\w+): (?P<message>.+?)(?: \[[^\[\]]+proj[^\[\]]*\])?$'
    signature: *code-and-message
    advice: '`dotnet format` fixes white space, style and many analyzer rules.'
    command: dotnet format
    examples:
      - log: "/shop/Cart.cs(7,5): error WHITESPACE: Fix whitespace formatting. Delete 2 characters. [/shop/Shop.csproj]"
        captures: {code: WHITESPACE}

  - id: nuget.restore
    title: 'NuGet {code}: {message}'
    category: dependency
    match: '^\s*(?:\d+>)?(?P<file>\S.*?)(?:\([\d,]+\))? ?: error (?P<code>NU(?!190[1-4]|1301)\d+): (?P<message>Unable to find package ''?(?P<name>[\w.-]*\w).*?|.+?)(?: \[[^\[\]]+(?:proj|sln)[^\[\]]*\])?$'
    signature: *code-and-message
    advice: Check the package's version and target frameworks, and that a configured source has it.
    command: dotnet restore
    examples:
      - log: '/shop/Shop.csproj : error NU1101: Unable to find package Shop.Tax. No packages exist with this id in source(s): local'
        captures: {name: Shop.Tax}

  - id: nuget.source-failed
    title: 'A NuGet source failed: {message}'
    category: dependency
    rank: symptom
    explained-by: [network, rate-limit]
    match: ': error NU1301: +(?P<message>.+?)(?: \[[^\[\]]+(?:proj|sln)[^\[\]]*\])?$'
    signature: '{message}'
    advice: Check the source's address and credentials in `nuget.config`.
    examples: ["/shop/Shop.csproj : error NU1301: The local source '/shop/feed' doesn't exist."]

  - id: nuget.vulnerable
    title: '{package} has a known vulnerability'
    category: audit
    match: "error NU190[1-4]: (?:Warning As Error: )?Package '(?P<package>[^']+)' (?P<message>\\S+ has a known \\w+ severity vulnerability\\S* ?\\S*)"
    signature: '{package} {message}'
    advice: Update the package. A new advisory fails every branch, so check the base too.
    examples: ["/shop/Shop.csproj : error NU1903: Warning As Error: Package 'Shop.Tax' 1.0.0 has a known high severity vulnerability"]

  - id: msbuild.error
    title: '{code}: {message}'
    category: build
    match: '^\s*(?:\d+>)?(?P<file>\S.*?)(?:\((?P<line>\d+),(?P<column>\d+)\))? ?: error (?P<code>MSB(?!3073|6006|4181|8066|3721)\d+|NETSDK\d+): (?P<message>.+?)(?: \[[^\[\]]+proj[^\[\]]*\])?$'
    signature: *code-and-message
    advice: Check the project file, the working directory and the SDK's version.
    examples:
      - 'MSBUILD : error MSB1009: Project file does not exist.'
      - '/sdk/Sdk.targets(166,5): error NETSDK1045: The current .NET SDK does not support targeting .NET 12.0. [/shop/Shop.csproj]'

  - id: dotnet.missing-sdk
    title: ['.NET {version} is not installed', The .NET version that this needs is not installed]
    category: config
    match: '^\s*(?:A compatible (?:installed )?\.NET(?: Core)? SDK .*was not found|.*You must install or update \.NET to run this application|It was not possible to find any compatible framework version)'
    context:
      - {after: "(?:Requested SDK version: |', version ')(?P<version>[\\w.-]+)"}
    advice: Install that version in the workflow, or change `global.json` or the target framework.
    examples: ["A compatible .NET SDK was not found.\n\nRequested SDK version: 9.0.100"]

  - id: dotnet.test-failed
    title: &titles ['{test} failed: {message}', '{test} failed']
    category: test
    match:
      - '^\s*Failed (?P<test>(?P<method>[\w.+]+).*?) \[(?:< )?\d[\d ]*(?:ms|s|m)(?: ?\d+ ?m?s)?\]$'
      - '^  X (?P<test>(?P<method>[\w.+]+).*?) \[(?:< )?\d[\ds ]*ms\]$'
      - '^Failed   (?P<test>(?P<method>[\w.+]+).*)'
    context:
      - after: '^\s*(?!Error Message:)(?P<message>\S.*)'
        all: true
        within: 100
        until: '^\s*(?:Stack Trace:|(?:Failed|Passed|Skipped)[ !]|Standard Output|\[xUnit|Test Run |Total tests|Results File)'
      - &frame
        after: '^\s+at .* in (?P<file>.+?):(?:line )?(?P<line>\d+)$'
        within: 30
        until: '^\s*(?:[Ff]ailed|Passed) '
    block: {until: '^\s*(?:Failed|Passed|Skipped)[ !]|^Test Run |^Total tests|^\[xUnit|^Results File', within: 300}
    advice: &advice Run the test locally.
    command: &filter dotnet test --filter FullyQualifiedName~{method}
    examples:
      - log: |
          Failed Shop.CartTests.Total [3 ms]
            Error Message:
             Assert.Equal() Failure: Values differ
            Stack Trace:
               at Shop.CartTests.Total() in /shop/CartTests.cs:line 9
        captures: {test: Shop.CartTests.Total, message: 'Assert.Equal() Failure: Values differ', line: 9}
      - 'Failed   Shop.CartTests.Total'
      - {"log": "  Failed Shop.CartTests.Total [3 ms]\n  Error Message:\n   Values differ\nActual:   90\n  Stack Trace:", "captures": {"message": "Values differ\nActual:   90"}}

  - id: dotnet.platform-test-failed
    title: *titles
    category: test
    match:
      - '^failed (?P<test>(?P<method>[\w.+]+).*?) \((?:\d+[ms] )*\d+ms\)$'
      - '^\d+\) (?:Failed|Error) : (?P<test>(?P<method>[\w.+]+).*)'
    context:
      - {after: '^\s*(?!from )(?P<message>\S.*)', all: true, within: 40, until: '^\s*at |^$|^failed '}
      - *frame
    block: {until: '^(?:failed|passed|skipped) |^\d+\) |^Test [Rr]un [Ss]ummary|^Run Settings', within: 300}
    advice: *advice
    examples: ["failed Shop.CartTests.Total (12ms)\n  Assert.Equal() Failure", '1) Failed : Shop.CartTests.Total']

  - id: xunit.failed
    title: '{test} failed'
    category: test
    match: '^(?:\[xUnit\.net [\d:.]+\])? +(?P<test>(?P<method>[\w.+]+).*) \[FAIL\]$'
    advice: *advice
    command: *filter
    examples: ['[xUnit.net 00:00:00.21]     Shop.CartTests.Total [FAIL]']

  - id: dotnet.test-host-crashed
    title: ['The test host crashed: {message}', The test host crashed]
    category: crash
    generic: true
    match: '^The active test run was aborted\. Reason: (?:Test host process crashed(?: : )?)?(?P<message>.*)'
    advice: Run `dotnet test --blame-crash --blame-hang-timeout 5m` to find the test that was running.
    examples: ['The active test run was aborted. Reason: Test host process crashed : Stack overflow.']

  - id: dotnet.exception
    title: '{exception}: {message}'
    category: exception
    rank: symptom
    match: '^Unhandled [Ee]xception[.:] (?P<exception>[\w.]+)(?: \(\w+\))?: (?P<message>.+)'
    context: [*frame]
    advice: Read the first frame of the stack trace that is in your own code.
    examples: ['Unhandled exception. System.InvalidOperationException: The cart is empty']

  - id: dotnet.summary
    title: ['{failures} tests failed', The .NET build failed]
    category: build
    rank: roll-up
    match:
      - '^Failed! +- Failed: +(?P<failures>\d+), Passed:'
      - '^Tests Passed: \d+, Failed: (?P<failures>[1-9]\d*)'
      - '^(?:Build FAILED\.|Test Run (?:Failed|Aborted)\.|Build failed with \d+ error|The build failed\. Fix the build errors)'
      - '^\s+[1-9]\d* Error\(s\)$'
      - ': error MSB(?:3073|6006|4181|8066|3721): '
      - '^\s*(?:\d+>)?Done Building Project .* -- FAILED\.$'
      - '^\s+Failed to restore \S+ \(in '
      - '^     Failed: (?P<failures>\d+)$'
      - '^\[xUnit\.net [\d:.]+\]       '
    examples:
      - log: 'Failed!  - Failed:     2, Passed:     5, Skipped:     0, Total:     7, Duration: 31 ms - Shop.Tests.dll (net8.0)'
        captures: {failures: 2}

  - id: dotnet.chatter
    title: What MSBuild prints after any build
    rank: noise
    match: ['^\s+\d+ Warning\(s\)$', '^Time Elapsed \d\d:\d\d:']
    examples: ['Time Elapsed 00:00:04.12']

  - id: dotnet.tally
    title: The count for a test assembly
    rank: note
    tally: true
    match:
      - '^(?:Passed|Failed)! +- Failed: +(?P<failures>\d+), Passed: .* Skipped: +(?P<skipped>\d+), Total: +(?P<total>\d+)(?:, Duration: .* - (?P<suite>\S.*))?'
      - '^Total tests: (?P<total>\d+)'
    examples:
      - log: 'Passed!  - Failed:     0, Passed:     7, Skipped:     0, Total:     7, Duration: 31 ms - Shop.Tests.dll (net8.0)'
        captures: {suite: Shop.Tests.dll (net8.0), total: 7}
      - 'Total tests: 7'

  - id: dotnet.run-aborted
    title: A test run was aborted
    rank: note
    match: '^Test Run Aborted\b'
    not-run: the rest of the assembly's tests
    examples: [Test Run Aborted.]

  # An analyzer's error fails the build as the compiler's does. These other codes come only from `dotnet format`.
  - id: dotnet.analyzer-stopped-build
    title: An analyzer failed a project's build
    rank: note
    match: '\.(?:cs|vb|fs|razor)\([\d,]+\): error (?!CS\d|FS\d|BC\d|RZ\d|WHITESPACE|IMPORTS|FINALNEWLINE|ENDOFLINE|CHARSET)\w+: .*[\[/\\](?P<project>[^/\\\[]+proj)[^\[\]]*\]$'
    not-run: whatever needs {project} to be built
    examples: [{log: '/shop/Cart.cs(7,5): error CA1822: Member can be static [/shop/Shop.csproj]', captures: {project: Shop.csproj}}]
