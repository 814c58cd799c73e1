# What the words of a line suggest, where no pattern knows it. Each entry is regexes, any of which may match.
alarming:
  match:
    - '(?i)(?<![\w./=-])(?:\w*error|errors|fail(?:s|ed|ure|ures|ing)?|fatal|\w*exception|panic|cannot|can''t|could ?n.t|unable|not found|no such|missing|invalid|denied|unexpected|expected|undefined|illegal|mismatch|must|should|forbidden|incorrect|wrong|broken|out of date|not up.to.date|timed out|unknown|unsupported|violations?|not (?:defined|allowed|permitted|formatted)|does ?n.t|does not|did not|no \w+ found|exceeds|too (?:long|large|many))(?![\w/=-]|\.\w)'
  examples: [schema.graphql is out of date]
  counter-examples: [Compiling thiserror-impl v1.0.3]

objection:  # it says what is wrong without a word for failure
  match:
    - '(?i)\b(?:(?:is|are|was|were|has|have|do|will|may) ?n.t|(?:is|are|was|were|has|have|do|will|may) not|no longer|ha(?:s|ve) no|(?:is|are) (?:required|empty|disabled|locked|private|too|stale|outdated|out.of.(?:date|sync)))\b(?![\w/=-])'
    - '(?i)\bnot (?:supported|available|authori[sz]ed|authenticated|set|enabled|valid|installed|logged in|a valid|enough)\b|\balready exists\b|\bno (?:valid|matching)\b|\blevel=(?:error|fatal)\b'
    - '(?i)(?<![\w./=-])(?<!\b0 )(?:insufficient|unauthori[sz]ed|refused|rejected|expired|exceeded|exhausted|incompatible|malformed|unrecogni[sz]ed|unavailable|corrupt(?:ed)?|mismatched)(?![\w/=-]|\.\w)'
  examples: [links are not supported in archives, the caller has insufficient permissions]
  counter-examples: [Packing links]

# More words than make a guess: any line with one is compared before a job is excused.
suspicious:
  match:
    - '(?i)(?<![\w./=-])(?:errored|errs?|panicked|abort(?:ed|ing)?|crash(?:ed)?|killed|critical|severe|traceback|refused|rejected|corrupt(?:ed)?|conflicts?|exceeded|outdated|stale|differs?|regress(?:ion|ed)|leak(?:s|ed)?|vulnerab\w+|unresolved|unrecogni[sz]ed|unhandled|uncaught|not ok|would (?:be )?reformat\w*|timeout:|segfault|deadlock|insufficient|unsatisfi\w+|incompatible|malformed)(?![\w/=-]|\.\w)'
    - '(?i)\b(?:level|severity|status|result|outcome)"?[=:] ?"?(?:err|fatal|fail|panic|crit)'
    - '(?<![\w./-])[\w.$]*\w(?:Error|Exception|Failure)(?![\w./-])|\b(?:Error|Exception|Failure)\b'
    - '^\W*(?:E: |[EF]\d{4} \d\d:|Terminated\b)'
    - '\bTIMEOUT\b|[✗✖✘❌]'
    - '(?i)\b(?:(?:below|under) the (?:minimum|threshold|required)|over (?:the |its )?(?:limit|budget)|not met\b)'
  examples: ['level=error msg="no rates"', 2 snapshots differ, 'E1229 10:00:01.123456 1 main.go:12] no config', '✗ 3 links are dead']

# Text that one of the two lists above needs. The whole log is searched for it, whatever its case.
alarm-cues:
  words: [err, fail, fatal, exception, panic, cannot, "can't", could not, "couldn", unable, not found, no such, missing, invalid,
    denied, expected, undefined, illegal, mismatch, must, forbidden, incorrect, wrong, broken, out of date, not up, timed out,
    unknown, unsupported, violation, not defined, not allowed, not permitted, not formatted, does not, "doesn", did not, exceed,
    too long, too large, too many, abort, crash, killed, critical, severe, traceback, refused, rejected, corrupt, conflict,
    outdated, stale, differ, regress, leak, vulnerab, unresolved, unrecogni, unhandled, uncaught, not ok, reformat, 'timeout:',
    segfault, deadlock, insufficient, unsatisfi, incompatible, malformed, '.go:', terminated, timeout, ✗, ✖, ✘, ❌, below the,
    under the, over the, over its, over budget, over limit, not met]

failure:  # plainly, where the other alarming words may be part of any sentence
  match: '(?i)(?<![\w./=-])(?:[\w.$]*error|errors|fail(?:ed|ure|ures|ing)?|fatal|[\w.$]*exception|panic(?:ked)?)(?![\w/=-]|\.\w)'
  examples: ['Stocktake failed: aisle C']
  counter-examples: [the shelf must be labelled]

trouble:
  match: '(?i)(?<!no )(?<!0 )\b(?:errors?|fail(?:ed|ures?|s)?|fatal|issues?|problems?|violations?|warnings?)\b'
  examples: ['Issues:']
  counter-examples: [no problems]

all-clear:
  match:
    - '[✓✔√]'
    - '(?i)^(?:\W*(?:ok|pass(?:ed)?)\b|\s*\[\+\] )'
    - '(?i)(?:errors?|fail\w+)\W{1,30}0\b'
    - '(?i)\b(?:0|no|without) (?:errors?|fail\w+)'
    - '(?i)\b(?<!not )(?:ok|passed|skipped)(?: +\[[ \d%]+\])?$'
    - '(?i)\.\.\. ?ok\b'
    - '^\s*\d+ (?:passed|passing|skipped)(?: \([\w.]+\))?$'
    - '^Snapshots: +(?:\d+ (?:passed|written|updated), )*\d+ total$'
  examples: ['0 errors', 'test rejects_invalid_input ... ok']

not-all-clear:  # though the line has a good word too
  match:
    - '[✗✖✘❌]'
    - '^(?!\W*(?:[✓✔√]|ok\b|PASS)).*FAIL(?<=\bFAIL)(?:ED|URE)\b(?![ :=]+0\b)'
    - '^(?!\W*(?:[✓✔√]|ok\b|PASS))(?=.*0 \w).*\b(?:[1-9]\d* (?:errors?|failures?|failed)\b.*\b0 \w|0 \w+, [1-9]\d* (?:errors?|failures?|failed)\b)'
  examples: ['lint: 3 errors, 0 failures', 'schema ... FAILED (0 errors expected)']
  counter-examples: ['0 errors, 0 failures', '✓ shows 3 errors']

failure-count:
  match:
    - '(?i)(?<![\w.:=])(?<!: )(?P<count>\d{1,9})(?:(?: out)? of \d+|/\d+)? (?:\w+ )?(?:errors?|fail\w+|problems?|violations?|offenses?)\b'
    - '(?i)\b(?:errors|failures|failed)[:=] *(?P<count>\d{1,9})\b'
  examples: ['3 tests failed', '1 of 3 tests failed', 'Failures: 2']

counts-tests-not-run:  # in a runner's closing count
  match: '(?i)(?<![\w.:])(?<!: )[1-9]\d* (?:tests? )?(?:cancell?ed|aborted|interrupted|invalid|(?:did )?not run)\b(?![:=])'
  examples: ['3 tests, 1 failures, 1 cancelled', '4 passed, 2 not run']
  counter-examples: ['3 tests, 1 failures, 0 cancelled', 'Passed: 4 Aborted: 0']

place:
  match: '[\w-]\.[A-Za-z][\w.]{0,12}(?::\d+|\(\d+[,)]|,? line \d+)'
  examples: ['cart.py:3:1: F401 unused']

complaint:  # as linters and compilers begin theirs, whatever they go on to say
  match: '^[\w./\\-]+\.[A-Za-z]\w{0,9}:\d+:(?:\d+:?)? \S'
  examples: ['cart.py:3:1: F401 unused']

warning:
  match: '(?i)\bwarn(?:ing)?\b|deprecat|Warning:'
  examples: ['DeprecationWarning: this will fail in 3.0']

frame:
  match: ['^\s+(?:at |from |File "|#\d|\d+: +0x)', 'Traceback \(most recent call last\):$', ':in [`'']', '^\s+@ (?:\S+ )?\S+\.jl:\d+', '\.zig:\d+:\d+: 0x\w+ in ']
  examples: ['    at total (cart.js:3:9)', '   @ Base ./loading.jl:2386', 'cart.zig:2:19: 0x101f0b0 in total (cart.zig)']

pointer:
  match: '(?i)^\W*(?:\w+\W+(?:ERROR )?)?(?:see|visit|please|try|hint|note|help|for (?:more|help|details)|run with|re-?run|learn more|read more|more (?:info|details)\w*|having trouble|need help|if you (?:think|believe|need))\b|^\W*https?://\S+$'
  examples: [See the report for errors, 'https://example.com/errors/4']

logged:  # by a running program, which may report errors all day and pass
  match: '^.{0,30}\b\d\d:\d\d:\d\d\b|^.{0,40}\b(?:DEBUG|INFO|TRACE)\b'
  examples: ['12:00:01 cannot reach the till']

low-level:  # the line's own label says that it is no error
  match:
    - '^(?:(?!(?i:error|fatal|fail)).){0,60}?(?:\b(?:DEBUG|INFO|TRACE|WARN(?:ING)?|NOTICE)\b|(?i:\[(?:debug|info|warn(?:ing)?)\]|\b(?:warn(?:ing)?|notice|note)(?:\[\w+\])?:|level=(?:debug|info|warn)|^\s*\d+:\d+ +warning |^npm (?:warn|notice)|deprecat)|\wWarning:)'
    - '^\S+:\d+: (?i:warning)\b'
    - '^(?!.*\b(?:ERROR|FATAL)\b).*\bRetrying(?: in \S+(?: seconds?)?)?\W*$'  # the last attempt has a line of its own
    - '^(?:found )?\d+ (?:\w+ severity )?vulnerabilit(?:y|ies)(?: \([\w, ]+\))?$'  # as npm says after any install
  examples: ['12:00:01 INFO retrying the failed call', 'errors.c:3:1: warning: missing braces', 'Read error. Retrying.', '3 vulnerabilities (3 low)']
  counter-examples: ['error: warning treated as an error']

summing-up:  # a whole word of a line that says that something failed, and nothing of what
  match: '(?i)^(?:err(?:or)?|fail(?:ed|ure|ing)?|fatal|abort(?:ed|ing)?|exit(?:ed|ing)?|problem|issue|violation|warning|build|test|run|job|check|task|step|suite|spec|example|assertion|case|command|process|script|compil\w+|lint\w*|pass(?:ed|ing)?|skip(?:ped)?|ignored|pending|excluded|total|summary|result|status|code|time|duration|elapsed|second|sec|minute|min|ms|file|found|occurred|detected|complete[d]?|finished|done|successful(?:ly)?|due|previous|there|some|the|an|one|or|more|in|of|to|with|and|was|were|are|is|did|has|have|not|out|see|above|for|detail|following|info|at)s?$'
  examples: [FAILED, tests]

wrapper:  # it says that something failed or that errors follow, and ends before it says why
  match:
    - '(?i)\b(?:exit(?:ed)?|return(?:ed)?|failed|terminated|finished)(?: with)?(?: an?)?(?: non-?zero| bad)?(?: (?:exit|error|return))?[ -]?(?:code|status|value)\b:? ?\W?(?:-?(?![45]\d\d\b)\d+|from .*)?\W*$|\] Error \d+$|\bexit(?:ed)? with \d+\W*$|\bfailed with exit code \d+[.:] |\btoo many retries\b|\bfailed\b.* after \d+ (?:attempts|retries|tries)\W*$'
    - '(?<![Aa]ssertion )(?<![Aa]uthentication )(?<![Vv]erification )\b[Ff]ailed(?: with (?:\d+ |the following )?errors?| to (?:compile|build|run|start))?\W*$'
    - '(?i)\b(?:due to|because of) (?:[\w-]+ ){0,3}errors?\W*$|\b(?:see|check|fix) (?:the )?(?:\w+ ){0,2}(?:above|logs?|output|errors)\b[\w ]*\W*$'
    - '(?i)(?:what|something) went wrong\W*$|\berrors? (?:has |have |was |were )?(?:occurred|encountered)\W*$|\bencountered (?:one or more|some|\d+) errors?\W*$'
    - '(?i)\b(?:errors?|failures?|problems?|issues?)(?: (?:during|while|in|found|detected)\b[\w ]*)?:$'
    - '(?i)\bfailed for (?:task|rule) \S+$|^\W*A (?:problem|failure) occurred (?:\w+ ){1,3}\S+$'
    - '(?i)\berror in (?:plugin|module|task) \S+$|\berror\b.*\(\w+(?:::|\.)[\w:.]*(?:Error|Exception)\)$'
    - '(?i)\b(?:compilation|build|upload|validation) failed(?: for (?:the )?\w+:? \S+|: \w+Failed| with \d+ \w+)\W*$|\b(?:detected|found|finished with) (?:\w+ )?(?:errors|problems|issues|violations)\W*$'
    - '(?i)\b(?:errors?|fail\w+|problems?|issues?)\b.*\bfollowing\b[\w ]*:?$|\bfollowing (?:\w+ )?(?:errors?|problems?|issues?)\b[\w ]*:?$|\b(?:error|failure):$|\berror \w+ing [\w ]+:$'
    - '\.\.\.(?: \[\S+\])? (?:ERROR|WARNING)$|\bfailed to run custom build command for |^A problem occurred (?:evaluating|configuring) '
    # What follows from another error: a reader went away, or the rest of the work was called off.
    - '(?i)\b(?:broken pipe|context cancell?ed|EPIPE)\b(?: \(os error 32\))?\W*$'
  examples: ['tar: write error: Broken pipe', 'stocktake exited with code 2', 'Importing the prices failed!', 'error during build:', 'Aborting due to 2 previous errors']
  counter-examples: ['Importing failed: tea has no price', 'CartTest > total FAILED', Assertion failed]

failed-to:  # it says what could not be done, and not why
  match:
    - '(?i)\b(?:failed to|unable to|could ?n.t|could not|error (?:while )?\w+ing) (?!find|locate|resolve|open|read|parse)(?:[^:]|:\S)*$'
    - '\bCommand failed: '
  examples: ['Error: Failed to deploy the site', 'Command failed: make prices']
  counter-examples: ['Failed to deploy: the bucket is full', Could not find prices.csv]

leads-in:
  match: ':$|\bfollowing\b'
  examples: ['These files differ:']

cause:  # the mark of one link in a chain of causes, as Gradle and Rust's tools print them
  match: '^(?:   )*> (?=[A-Za-z/])|^ +(?:Caused by|cause): |^ *[├╰]─▶ |^ {3,4}\d: (?=\w+ )'
  examples: ['   > the password is wrong', '  cause: no such file', '    1: no such file']
  counter-examples: ['  > pkg-config --libs', '   1: core::panicking::panic']

reason-mark:  # what a title leaves out of a reason's line
  match: '^(?:[>│] |[├╰]─▶ |\d: |(?:Caused by|\[?cause\]?): |cargo::?(?:warning|error)=) *(?=\S)'
  examples: ['> the password is wrong']

caused-by:
  match: '^\s*(?:Caused by|\[cause\]): (?=\S)'
  examples: ['Caused by: java.io.IOException: no rates']

cause-follows:  # as Rust's tools chain their errors
  match: '^\s*Caused by:$'
  examples: ['Caused by:']

carries-on:
  match: '(?i)\b(?:skip(?:ped|ping)|ignor(?:ed|ing)|retrying|falling back|continuing|optional)\b'
  examples: ['t/till.t ... skipped: no printer found']

goes-on:  # a script's word that the error above was one that it expected
  match: '(?i)^(?!.*\b(?:error|failed)\b).*(?:\b(?:proceeding|continuing|falling back|will (?:publish|create|build))\b|\bnot (?:\w+ ){0,2}yet\b|\bnot (?:yet )?published\b|(?:not found|does ?n.t exist|does not exist)\W+(?:\w+ ){0,3}(?:creat|publish|build)ing\b)|^npm notice (?:📦|Publishing to )'
  examples: ['1.2.0 is not published yet', 'Not found, creating it', Falling back to the bundled rates]
  counter-examples: ['error: the crate is not published yet']

not-there:  # the answer to a script that asks whether something exists
  match: '\b404\b|manifest unknown|no such manifest'
  examples: ['curl: (22) The requested URL returned error: 404']

drops-status:  # in a script, so that its step passes though a command fails
  match: '\| *(?:tee|tail|head|grep|xcpretty|xcbeautify|cat|sed)\b|\|\| *(?:true|:|echo|\w+=)|\bset \+e\b'
  examples: ['make 2>&1 | tee build.log', 'make || true']
  counter-examples: [make && make check]

# How a test's message is made into a title.
bare-comparison:  # it says only that two values differ, so they take its place
  match:
    - '^(?:[Ee]rror: |AssertionError(?: \[\w+\])?: )?(?:expect\(\w+\)\.(?:toBe|toEqual|toStrictEqual)\(expected\)|assertion `left == right` failed$|assertion failed: `\(left == right\)`$|Expected values to be (?:strictly|loosely) (?:deep-)?equal|Values are not equal)'
    - '^(?:Assertion with ===? failed|Assert\.Equal\(\) Failure|should be (?:strictly |deeply )?equ|Not equal:|Expected objects to be (?:equal|the same)|Failed asserting that two \w+ are (?:equal|identical))'
  examples: ['expect(received).toBe(expected) // Object.is equality', 'assertion `left == right` failed']
  counter-examples: ['assertion `left == right` failed: the rate']

leads-to-values:
  match: '\bexpect\(.*\)\.|\bassertion `left|^(?:Assertion with|Assert\.\w+\(\) Failure|Value of: |match \(=\) failed)|^(?:REQUIRE|CHECK)\w*\('
  examples: ['expect(received).toContain(expected)', 'Value of: cart.empty()']

labelled-value:
  match: '(?i)^(?:(?:expected|received|actual)(?: [a-z ]{1,20})?|left|right|got|want|but was|values) ?: *\S'
  examples: ['Expected: 100', 'Received string: "90"', 'left: 19']

inequality:
  match: '^(?![-+] |\w+: )\S.{0,100} (?:!==|!=|==) \S'
  examples: [90 !== 100]
  counter-examples: ['code: assert total == 100']

lists-values:
  match: '^Expected(?: equality of these values:)?$'
  examples: ['Expected equality of these values:']

changed-line:  # of a diff, and not its legend
  match: '^[-+](?![-+]{2}| *(?i:expected|received|actual|snapshot)\b(?: +[-+].*)?$)\W*\w'
  examples: ['- "jam": 3,']
  counter-examples: ['- Expected - 1', '+ actual - expected', '--- Expected', '+ [']

unfinished-sentence:
  match: ':$|\bbut was$|^(?i:expected|got): (?!.*\b(?:but|actual|got|want)\b)'
  examples: ['ZeroDivisionError:', 'Expected: 100']
  counter-examples: ['expected: <1> but was: <2>']

test-failure:  # among lines that a test may only have logged
  match: '(?i)(?<![\w./=-])(?:error(?= ?[:|])|failed|fail:|fatal|unexpected|mismatch|timed out|want(?= ))(?![\w/=-]|\.\w)'
  examples: ['got 19, want 20']
  counter-examples: [starting the till]

comparison:
  match: '(?i)\bassert|\bexpect(?:ed)?\b.*\b(?:but|got|to|actual)\b|\bnot equal'
  examples: ['expected 100, but got 90']

only-a-file:  # as formatters and `git status --short` list them
  match: '^ ?(?:[*-] |[MADR?]{1,2} +)?[\w./\\-]+\.[A-Za-z]\w{0,5}$'
  examples: [tax.go, infra/main.tf, ' M shop/rates.py', '* shop/tax.py']
  counter-examples: [Checking tax.go, Done., '3.12']

path:
  match: '(?<!\S)(?!\S*://)\S*[\w-]/[\w.-]+\.\w{1,5}\b'
  examples: [docs/prices.md has no title]
  counter-examples: ['could not download https://downloads.example.com/tax/rates.zip']

step-over:  # the runner's word that the step's command has ended
  match: '^(?:Error: )?Process completed with exit code|^(?:Bash|Cmd\.exe|PowerShell) exited with code|Error: The command exited with status|^Exited with code'
  examples: [Process completed with exit code 1.]

giving-up:
  match: '(?i)\b(?:err(?:ors?)?|fail\w*|fatal|exception|unable|cannot|could ?n.t|caused by|abort\w*|exit\w*|retr\w+)\b'
  examples: [Aborting]

failed-transfer:  # and gives no reason of its own
  match:
    - '(?i)\b(?:fail\w*|unable|cannot|could ?n.t|could not|errors?)(?: to| while| in| during| when| on)? (?:\w+ )?(?:download|fetch|pull)(?:[^:]|:\S)*$|\b(?:download|fetch)\w* (?:\S+ ){0,2}(?:fail|error)(?:[^:]|:\S)*$'
    - '\b(?:FetchContent|ExternalProject)\.cmake\b|ERR_ELECTRON_BUILDER_CANNOT_EXECUTE|Existing packages must be restored|Error when performing the request to '
  examples: ['ERROR: could not download the prices', 'Download failure, code=1']
  counter-examples: ['Failed to fetch the prices: column tax is missing']

outage:  # a transfer or a write failed. A noun such as "dependency" is not enough: any check may speak of one
  match:
    - '(?i)\b(?:fail\w*|unable|cannot|can.t|could ?n.t|errors?)(?: to| while| in| during| when| on)? (?:\w+ )?(?:download|upload|fetch|clon|pull|push|install|connect|resolv|retriev|writ|creat|get|send|sav|copy|extract|unpack|reach|access|transfer|updat|sync|stor|regist|flush|mkdir|allocat)'
    - '(?i)\b(?:download|upload|fetch|clon|pull|push|install|connect|request|writ|transfer|handshak|lookup)\w* (?:\S+ ){0,3}(?:fail|error|abort|timed)'
    - '(?i)\bnetwork\b|\bremote end\b|\bEOF\b|\bretr(?:y|ies|ying)\b|\bcaused by\b|\bexit(?:ed with| code| status)|\bfailed; |index-pack|\bdisk\b|os error \d'
  examples: ['ERROR: could not download the prices', 'fatal: clone of ''a'' failed']
  counter-examples: ['Error: dependency left-padder has a licence which is not allowed']

own-fault:  # a reason that no outage gives
  match: '(?i)\bis invalid\b|syntax|not allowed|forbids|violat|licen[cs]e |\bundefined\b|out of date|\bresolve (?:import|module|symbol|["'']\.)'
  examples: ['failed to install hooks: the file is invalid']

exhaustion:  # anything may have used it up
  match: '(?i)no space left|\bENOSPC\b|disk (?:is full|full|quota exceeded)|not enough space|too many open files|\bEMFILE\b|out of memory|\bOutOfMemoryError\b|\bMemoryError\b|cannot allocate memory'
  examples: ['OSError: [Errno 28] No space left on device']

says-nothing:  # a test's whole message, which any of its statements could have given
  match:
    - '^(?:Caused by: )?(?:[\w.$]*(?:Error|Exception|Failure|Failed)\b:? ?)?(?:null|None|assert (?:False|None)|[Aa]ssertion failed\.?|[Ff]ailed\.?|Should be (?:true|false)|False is not true|expected:? ?[<\[]?(?:true|false|not <null>)[>\]]?(?: but (?:was|found):? ?[<\[]?(?:true|false)[>\]]?)?)?(?: ?at \S+:\d+)?$'
  examples: [java.lang.IllegalStateException, 'Caused by: java.io.IOException at Cart.java:7', 'AssertionFailedError: expected: <true> but was: <false>', '']
  counter-examples: ['KeyError: ''sku''']

crashed:
  match: '(?i)\bSIG(?:SEGV|ABRT|BUS|ILL|FPE)\b|seg(?:mentation )?fault|subprocess aborted|\bcrashed\b'
  examples: ['3 - till (SEGFAULT)']

post-mortem:  # a debugger that opened a core file
  match: 'The process died due |terminated with signal'
  examples: ['Program terminated with signal SIGSEGV, Segmentation fault.']

test-step:
  match: '(?i)test|spec'
  examples: [Run tests]

test-message:  # it begins one, where a runner does not tell what a test logged from why it failed
  match: '^\s+\S+\.go:\d+:(?: |$)|"Output":" +\S+\.go:\d+:|^panic: |^Error: '
  examples: ['    tax_test.go:9: got 19', 'Error: "till is shut"']
  counter-examples: ['tests/test_tax.py:9: in test_rate']

wanting:
  match: '(?i)\b(?:want(?:ed)?|should|must|mismatch|unexpected)\b'
  examples: ['got 19, want 20']

last-words:  # a program that prints this and no more has died of it
  match:
    - '^(?:[\w./-]+: )?(?:(?i:error|fatal(?: error)?|panic)|[\w.:]+(?:Error|Exception))(?: ?\[\w+\])?: *(?!0\b)\S'
    - '^(?:[\d:.,TZ/+ -]+|\[[\d:.,TZ/+ -]+\] ?)?(?:\[(?i:error|fatal)\]|ERROR\b|FATAL\b|❌|npm (?:error|ERR!) |Failed to |Unable to )(?!\W*0\b)'
    - '(?i)^something went wrong\b|\bexiting with (?:failure|errors?)\b|\blevel"?[=:]"?fatal\b|\bexit(?:ed with)? (?:code|status):? [1-9]\d*\W*$'
    - '^\S+: (?:line )?\d+: .*(?:not found|No such file or directory|Permission denied|unbound variable)$|^g?make(?:\[\d+\])?: \*\*\* '
    - '^(?:FAIL(?:ED)?|BUILD FAIL\w+|Killed)\b(?![ :=]+0\b)|\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|Segmentation fault'
  examples: ['=== 1 failed, 3 passed in 0.1s ===', 'fatal: not a git repository', 'KeyError: 7', 'Error: no such site', 'ERROR    the upload was refused', '/entry.sh: line 3: till: command not found']
  counter-examples: ['Found 3 errors', 'Errors: 0', 'ERROR: 0', 'exit code 0']

trails-an-error:
  match: '^(?:[\]})╵]+|Node\.js v[\d.]+|##\[(?:endgroup|debug).*|(?i:exiting|aborting|aborted)\W*|https?://\S+|Usage:.*|Flags:|The following warnings were emitted during compilation:)$|^warning: |^\d+\.\d+ '  # the last is BuildKit's repeat of a step's output
  examples: ['}', Node.js v20.11.0]

runs-after-failure:  # a step that workflows often run whatever came before
  match: '(?i)upload-(?:artifact|sarif)|slack|discord|notif|comment|test-reporter|junit-report|test-result|GITHUB_STEP_SUMMARY'
  examples: [Run actions/upload-artifact@v4]
