# What services and task runners put before a tool's lines. The regexes are Python's, matched at the start of a line.
# Each example is a prefix alone, and tests/logs/test_prefixes.py runs it.
version: 1

# A CI service's own timestamp, which stands first on the line. `stamp` captures one that the API's times can be held to.
service:
  - match: '[^\x00-\x7f]{0,3}(?P<stamp>\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z)(?: \d\d[OE][+ ]| |$)'
    examples: ['2026-11-08T05:14:13.5242087Z ', '2026-11-08T05:14:13.524208Z 01O ']  # Actions and Azure, GitLab
  - match: '\[\d\d:\d\d:\d\d\][ A-Za-z]?:(?:\t+ ?| |$)'
    examples: ["[05:14:13] :\t ", "[05:14:13]W:\t\t "]  # TeamCity
  - match: '(?:build|error|simple|command)\t\d\d-[A-Z][a-z]{2}-\d{4} \d\d:\d\d:\d\d(?:\t|$)'
    examples: ["build\t08-Nov-2026 05:14:13\t"]  # Bamboo
  - match: '(?:\d{2,4}[-/.]\d\d(?:[-/.]\d{2,4})?[ T])?\d\d:\d\d:\d\d(?:[.,]\d{3})?(?: ?[+-]\d\d:?\d\d| UTC| GMT)?(?:  |$)'
    unless: '(?m)^(?:\d{2,4}[-/.]\d\d(?:[-/.]\d{2,4})?[ T])?\d\d:\d\d:\d\d(?:[.,]\d{3})?(?: ?[+-]\d\d:?\d\d| UTC| GMT)?+ \S'  # in the log's opening: then a second space is an indent
    examples: ['05:14:13  ', '00:01:13.524  ', '2026-11-08 05:14:13  ', '08.11.2026 05:14:13 UTC  ']  # Jenkins

# Removed wherever they stand, even from one line alone. `stream` captures what tells interleaved output apart,
# and `rank` the number of a distributed worker.
fixed:
  - match: '\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z\] ?'
    examples: ['[2026-11-08T05:14:13.524Z] ']  # Jenkins pipelines
  - match: '\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d/\d\d/\d{4},? |(?:[A-Z][a-z]{2},? )?(?:[A-Z][a-z]{2} [ \d]?\d |\d\d?[- ][A-Z][a-z]{2}[- ]\d{4} ))?\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?(?:Z| ?[+-]\d\d:?\d\d)?(?: GMT| UTC)?\]?(?: (?:stdout|stderr) [FP])?:?(?:[ \t]|$)'
    examples:
      - '05:14:13 '
      - '[05:14:13] '
      - '5:14:13 AM: '  # Netlify
      - 'Nov  8 05:14:13 '  # ts, syslog and journald
      - 'Sun, 08 Nov 2026 05:14:13 GMT '  # copied from GitHub's page
      - '2026-11-08 05:14:13,524 '
      - '2026-11-08T05:14:13.524208+01:00 stderr F '  # a container runtime's log file
  - match: '(?P<stream>#\d+) \d+\.\d+(?: |$)'
    examples: ['#9 657.2 ']  # BuildKit
  - match: '\[(?P<stream>[^\]/@]{1,100}/[^\]/]{1,100})\]   \|(?: |$)'
    examples: ['[CI/test]   | ']  # act
  - match: '(?:\[[a-z]+\d+\]:)?\[(?P<stream>rank(?P<rank>\d{1,9}))\]: ?'
    examples: ['[rank1]: ', '[trainer0]:[rank1]:']  # PyTorch
  - match: '\[(?P<stream>default(?P<rank>\d{1,9}))\]:(?!\[rank)'
    examples: ['[default0]:']  # torchrun --tee

# What a task runner's label often looks like. It is removed only where a stretch of lines shares it. Some shapes are
# `ambiguous`: tools start their own lines that way, so the lines behind the label must also look like whole output.
labels:
  - match: ' {0,24}+\[[^\]\t]{1,120}+\](?:<\w+>:|:?(?: (?!\$ /|›)|$))'
    examples: ['[0] ', '[pod/shop-7d9f/tests] ', '    [junit] ', '[1,0]<stdout>:']
  - match: '[(<{][\w@][^)>}\t]{0,80}+[)>}]:?(?: |$)'
    ambiguous: true
    examples: ['(Worker pid=41) ', '<web> ']
  - match: ' {0,40}+(?=[^ ]*[A-Za-z])[^\s|]{1,100}+(?<!:)(?: (?!\d+ )[^\s|]{1,60}+(?<!:)){0,3}? {0,60}+(?:(?<= )(?:[|│┃»›▶]|::)(?: |$)|\|(?: |$))'
    examples: ['shop-tests  | ', '  web:test | ', 'SHOP(4477) | ', 'web │ ']
  - match: ' {0,5}+\d{1,9}+\t'
    examples: ["140\t", "   140\t"]
  - match: '(?:@[\w./:#-]++(?<=:)|[\w./-]++(?:[:#][a-z][\w-]*+)++:|[\w.@-]*+/[\w./-]++ [\w:-]++(?<=:)|(?:[\w.-]++ )?[\w./-]++\[[\w.]++\]:|\w+ #\d+(?: - "[^"]*")?:)(?: |$)'
    examples: ['@shop/web: ', 'web:test:e2e: ', 'packages/till test: ', 'ci-4 tests[812]: ', 'Step #1 - "test": ']
  - match: '(?:[a-z][a-z\d-]*+ )??[a-z][a-z\d]*+(?:-[a-z\d]++)++ [a-z][a-z\d-]*+(?: |$)'
    ambiguous: true
    examples: ['shop-7d9f-x2k4p tests ', 'staging shop-0 tests ']  # stern
  - match: ' {0,8}+(?:\S{1,100}+(?<![:>]) ){0,2}+\S{1,100}+(?:(?<=\S[:>])(?: |$)|\t)'
    ambiguous: true
    examples: ['web: ', '12: ', '    default: ', 'null_resource.tests (local-exec): ', 'web> ', "packages/web\t"]

# How lines start in a tool's whole output, beside being blank or indented.
line-starts:
  - match: '[>$+] \S'
    examples: ['> shop@1.0.0 test', '$ tsc']
  - match: '[\w./\\-]+\.\w+[:(]\d+'
    examples: ['src/cart.ts(12,7): error', 'shop/tax.py:3: error']

# A label in which one of these is found is the tool's own, and stays.
own:
  - match: '(?i:(?:^|[ \[(<])(?:(?:fatal|err|error|errors|warn|warning|info|information|notice|note|hint|help|debug|trace|verbose|severe|critical|panic|fail|failed|failure|pass|passed|ok|skip|skipped|success|expected|received|actual|got|want|caused by|traceback|deprecated|deprecation)(?![\w/.-])(?!:[a-z])))'
    examples: ['[ERROR] ', '[info] ', 'error[E0425]: ', 'npm error code: ', '--- FAIL: ', "FAIL\t", '[  FAILED  ] ']
  - match: '^==\d+== '
    examples: ['==4121== ']
  - match: '(?:Error|Exception|Warning|Failure)\b'
    examples: ['ValueError: ']
  - match: '^ *\[?[EWIDFew](?:\]|:| )|^ *(?:npm|yarn|at|File|LL|#|//|\*|[-+>?!]+)\s'
    examples: ['E: ', 'e: ', 'E   assert: ', '[W] ', 'npm ERR! path: ', '# Subtest: ', 'LL | ']
  - match: '^[^\s@\[]\S*\.[A-Za-z]\w{0,5}: ?$|\.[A-Za-z]\w{0,5}[:(]\d[\d:,)-]*: ?$|^\S*:\d+(?::\d+)?: ?$|\.[a-z]+:\d+\]|\w::\w|^ *(?:\.{0,2}/[^\s/]|[A-Z]:\\)\S*: '
    examples: ['file.c:12: ', 'src/price.c: ', 'src/cart.ts(12,7): ', 'Makefile:3: ', '/usr/bin/ld: ', '[E626 06:24:44.1 group.cpp:616] ']
  - match: '^ *\[(?: *\d+ ?(?:%|/|of )[ \d,]*|[^A-Za-z\d]*| +[A-Z]+ *| RUN +|gw\d+|.*Rank \d+|xUnit\.net .*|doctest|Pipeline|command|[Xx])\]'
    examples: ['[ 45%] ', '[12/300] ', '[----------] ', '[ RUN      ] ', '[gw3] ', '[!] ']
  - match: '(?:\]|:\d+:\d+) › ?$'
    examples: ['    [chromium] › ', '    cart.spec.ts:4:3 › ']  # Playwright's lists of tests
  - match: '^(?:g?make(?:\[\d+\])?|ninja|configure|go|ld|collect2|(?:ba|z)?sh|curl|gpg|remote|dpkg|Tests run|TEST-[A-Z-]+)(?::| \|)(?: |$)'
    examples: ['make[1]: ', 'configure: ', 'TEST-UNEXPECTED-FAIL | ']
