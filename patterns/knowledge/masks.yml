# What differs between two runs of one failure. `cues` spare the regex where a line has none of them, and
# `unless` is a regex for lines to leave alone.
# Masks with `when: always` hide what cannot be the failure. Those with `when: grouping` hide values that could be:
# they only gather jobs under one cause, and play no part in an excuse.
single-quotes: {when: always, cues: ['‘', '’', '`'], match: '[‘’`]', becomes: "'", examples: ['‘rate’']}
double-quotes: {when: always, cues: ['“', '”'], match: '[“”]', becomes: '"', examples: ['“rate”']}
backslash: {when: always, cues: ['\'], match: '(?<=[\w:.])\\{1,2}(?=[\w.@-])', becomes: /, examples: ['src\cart.c']}
workspace:
  when: always
  cues: [work, /__w/, ':/a/', /build, /project]
  match: '(?<![\w./])(?:file://)?(?:/(?:home|Users)/runner/work/[^/\s]+/[^/\s]+|/__w/[^/\s]+/[^/\s]+|\b[A-Za-z]:/a/[^/\s]+/[^/\s]+|(?:[A-Za-z]:)?(?:/[\w.-]+)*?/_work/[^/\s]+/[^/\s]+|/(?:home|Users)/travis/build/[^/\s]+/[^/\s]+|/builds(?:/[\w-]{8,}/\d+)?/[^/\s]+/[^/\s]+|/github/workspace|/(?:home/circleci|Users/distiller|root)/project|(?:/[\w.-]+)*?/jenkins/workspace/[^/\s]+)/'
  becomes: ''
  examples: [/home/runner/work/shop/shop/cart.py]
temporary:
  when: always
  cues: [/tmp/, /var/folders/, /_temp/, /Temp/]
  match: '(?<![^\s''"(=\[])(?:(?:/private)?/(?:tmp|var/tmp|var/folders/[^/]+/[^/]+/T)|\S*/_temp|\S*/AppData/Local/Temp)/(?:pytest-of-[^/]+/pytest-\d+/(?:popen-gw\d+/)?)?[^/\s''"]+'
  becomes: <tmp>
  examples: [/tmp/tmpa81x/a.db]
installed:
  when: always
  cues: [/site-packages/, /node_modules/, /registry/src/, /pkg/mod/]
  match: '(?<![^\s''"(=\[])[^\s''"(=\[]*/(?:site-packages|node_modules|registry/src/[^/]+|pkg/mod)/'
  becomes: ''
  examples: [/opt/lib/python3.11/site-packages/rates.py]
here: {when: always, cues: [./], match: '(?<![\w./])\./', becomes: '', examples: [./cart.go]}
glog-header:  # the level, the day, the time and the thread, as Kubernetes, PyTorch and TensorFlow log them
  when: always
  cues: [':']
  match: '^((?:\[\w+\]:)?\[?[IWEF])\d{3,8} \d\d:\d\d:[\d.]+(?: +\d+(?= ))?'
  becomes: '\1 <time>'
  examples: ['E0103 04:07:31.944058    6681 run.go:72] no rates', '[rank1]:[E103 04:07:31.9 Group.cpp:6] no rates']
stamp:  # a logger's, before its message
  when: always
  cues: [':']
  match: '^((?:\W{0,3}|\W{0,3}[A-Z]{4,7}\W{1,4}|\S+\.go:\d+: |\W{0,3}(?:time|ts|timestamp)"?[=:]"?))(?:(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d\d?,? (?:\d{4} )?))?\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?(?=\W+\w)'
  becomes: '\1<time>'
  examples: ['2026/12/29 15:38:54 cannot load', '[12:00:01] ERROR no rates']
  counter-examples: ['expected 12:00:01 to be later']
bracketed-stamp:  # a logger's, where a message quotes its record
  when: always
  cues: [']']
  match: '\[\d[\w/-]{7,10}[T ]\d\d:\d\d:\d\d[\d.,Z]*\](?= \w)|(?<![\d:])\d\d:\d\d:\d\d[.,]\d+(?= \[(?i:error|warn|warning|info|debug)\])'
  becomes: <time>
  examples: ['got [11-May-2019 19:38:20] ERROR: no socket']
stamped-file: {when: always, cues: [T], match: '(?<=[/_-])\d{4}-\d\d-\d\dT\d\d[_-]\d\d[_-]\d\d[\d_]*Z?', becomes: <time>, examples: [_logs/2026-07-09T05_21_41_198Z-debug.log]}
uptime: {when: always, cues: [s], match: '^\W{0,3}(?:\d+h)?\d+m[\d.]+s (?=[A-Z]{4})', becomes: '<time> ', examples: [0m4s ERROR no rates]}
uuid: {when: always, cues: ['-'], match: '\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b', becomes: <id>, examples: [08d1848f-7e0d-4349-9fbd-7724d784d75e]}
container:  # Docker's short id, which is also a container's host name
  when: always
  cues: ['']
  match: '(?<![0-9A-Za-z.])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12}(?![0-9A-Za-z.])'
  unless: '(?i)hash|sum|digest|sha|commit|version|revision|\b(?:got|want|actual|received)\b|assert .*=='
  becomes: <container>
  examples: [no such container 1d2b8efd70c3]
erlang-process: {when: always, cues: ['<'], match: '<\d+\.\d+\.\d+>', becomes: <pid>, examples: ['#PID<0.512.0>']}
address:
  when: always
  cues: ['0x', '@', " id='"]
  match: '\b0x[0-9a-fA-F]{9,}\b|(?:(?<=\bat )|(?<=\b(?:pc|sp|bp|fp)[= ]))0x[0-9a-fA-F]+|(?<=\+)0x[0-9a-f]+|(?<=\w@)[0-9a-f]{6,8}\b|(?<= id='')\d{9,}(?=''>)'
  becomes: <address>
  examples: ['<Cart object at 0x7f7d4bbfc990>', shop.Cart@1b6d3586]
ephemeral-port:
  when: always
  cues: [':3', ':4', ':5', ':6', ort]
  match: '(\b\d{1,3}(?:\.\d{1,3}){3}\]?:|\blocalhost:|\[::1?\]:|\b[Pp]ort[ =:]{1,2})(?:3[2-9]|[4-6]\d)\d{3}\b'
  becomes: '\1<port>'
  examples: ['127.0.0.1:43817']
  counter-examples: ['localhost:5432']
private-host: {when: always, unless: &compared '(?i)\b(?:got|want|actual|received|but was)\b|assert .*==', cues: ['10.', '172.', '192.168.'], match: '\b(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+\b', becomes: <host>, examples: [10.1.0.4]}
process:
  when: always
  cues: [id, ID, goroutine, rocess, hread, eed]
  match: '(?i)\b(pid|tid|goroutine|process|thread|seed)([ =:#]{1,2}| ''[^'']*'' \()\d{2,}\b(?! (?!was|has|is|exits)[a-z]+s\b)'
  becomes: '\1\2<n>'
  examples: [pid=3346, "thread 'main' (13577)"]
  counter-examples: [could not process 10 items]
program-id: {when: always, cues: [']'], match: '(?<=<time> )((?:\S+ )?[\w.-]+)\[\d+(?::\w+)?\]', becomes: '\1[<n>]', examples: ['<time> xcodebuild[3107:8086] no simulator']}
build-id: {when: always, cues: [target/], match: '(/(?:build|deps|incremental|\.fingerprint)/[\w-]+-)[0-9a-f]{16}\b', becomes: '\1<id>', examples: [target/debug/deps/shop-507999230d6984fa]}
killed-process: {when: always, cues: [': line '], match: '(: line \d+:) +\d+ (?=[A-Z])', becomes: '\1 ', examples: ['./ci: line 3:  4121 Aborted']}
sanitizer-process: {when: always, cues: ['=='], match: '==\d+==', becomes: ==<n>==, examples: [==4121==ERROR]}
position:
  when: always
  cues: [.]
  match: '(\.[A-Za-z]\w{0,9})(?:(?<!\.com)(?<!\.org)(?<!\.net)(?<!\.io)(?<!\.dev)(?<!\.svc)(?<!\.local)(?<!\.internal)(?<!\.test)(?<!\.example):\d+(?::\d+)?\b|\(\d+(?:,\d+)*\)(?=:| :|$)|:\[\d+,\d+\])'
  becomes: '\1'
  examples: ['cart.c:3:10', 'cart.ts(3,7): error']
  counter-examples: ['assert cart.total(3) == 4', 'db.internal:5432']
bare-position:  # below a file's name, or beside one that has no extension
  when: always
  cues: [':']
  match: '^\s*\d+:\d+(?=\s+(?:error|warning|[✖⚠×]))|(?<=[a-z]file):\d+\b|(?<=\.md): \d+(?=: )'
  becomes: ''
  examples: ['63:1  ✖  Unexpected empty line', 'Makefile:30: recipe failed']
line-number: {when: always, unless: *compared, cues: [line, col], match: '\b(lines?|column|col) \d+(?:-+\d+)?', becomes: '\1 <n>', examples: [line 12]}

time: {when: grouping, cues: [':'], match: '\b(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?\b', becomes: <time>, examples: ['at 2026-11-10T10:14:10Z']}
hash: {when: grouping, cues: [''], match: '(?<![0-9A-Za-z])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,}(?![0-9A-Za-z])', becomes: <hash>, examples: [507999230d6984fa]}
port: {when: grouping, cues: [':', ort], match: '(\b\d{1,3}(?:\.\d{1,3}){3}\]?:|\blocalhost:|\[::1?\]:|\b[Pp]ort[ =:]{1,2})\d{2,5}\b', becomes: '\1<port>', examples: ['localhost:5432']}
duration:
  when: grouping
  cues: [s, min]
  match: '(\bin |\bafter |\btook |[(\[] *|\b(?=\d+\.\d))(?:\d+m ?)?\d+(?:\.\d+)? ?(?:[nuµm]?s|secs?|seconds?|milliseconds?|mins?|minutes?)\b'
  becomes: '\1<duration>'
  examples: [after 30 seconds, 0.52s]

# A runner's own clock, beside a whole line. In a test's message, a duration is a value.
stamp-field:  # of a structured record, wherever in it
  when: line
  cues: ['ime":', 'stamp":', '"ts":', 'time=', 'ts=']
  match: '((?:^\{|[,{] ?)"(?i:@?timestamp|time|ts)": ?|(?:^| )(?:time|ts)=)"?(?:\d{4}-\d\d-\d\d[T ][\d:.,Z+-]+|\d{10}[\d.]*)"?(?=.*\b(?i:level|severity|msg|message|action)"?[=:])'
  becomes: '\1<time>'
  examples: ['{"level":"error","ts":1798567828.2,"msg":"no rates"}']
  counter-examples: ['got {"time":"2026-12-29T10:00:00Z"}']
labelled-stamp:  # a logger's, after the name of its process or container
  when: line
  cues: [':']
  match: '^(\W{0,3}[\w.-]+(?: *[|\]] *| (?=\S{10}[T ][\d:]{8}[.,]\d)))\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?(?=\W+\w)'
  unless: '(?i)^\W*(?:expected|actual|got|want|received)\b'
  counter-examples: ['expiry: 2026-01-01 00:00:00 is invalid']
  becomes: '\1<time>'
  examples: ['node0 2019-08-03T02:07:31.153698Z could not bind', 'web.1 | 2019/07/02 13:07:26 no config']
process-label: {when: line, cues: [']'], match: '^\[\d{2,7}\](?=:? +\W?[A-Z]{4})', becomes: '[<n>]', examples: ['[4121] ERROR no rates']}
finished-at: {when: line, cues: [completed, inished at], match: '\b(completed|[Ff]inished at:?) (?:[A-Z][a-z]{2} |\d{4}-)[\w ,:.+-]*\d:\d\d[\w :+-]*$', becomes: '\1 <time>', examples: ['Total time: 12 s, completed Aug 2, 2019 8:05:26 PM']}
progress-dots: {when: line, cues: [..], match: '^\.{2,}(?!\./)(?=/\w|[A-Za-z\[])', becomes: '', examples: ['.....ERROR no rates']}
clock:
  when: line
  cues: [s, min]
  match: '(?i)(?:[(\[] *|\b(?:time elapsed|elapsed|duration|time|finished in|completed in|done in|failed in):? +)(?:\d+[hm] ?)*\d+(?:\.\d+)? ?(?:[nuµm]?s|secs?|seconds?|mins?|minutes?)\b'
  becomes: <clock>
  examples: ['--- FAIL: TestTotal (0.02s)', 'Time elapsed: 0.01 s']
  counter-examples: ['search took 0.52s']
trailing-clock:
  when: line
  cues: [s]
  match: ' \d+(?:\.\d+)? ?m?s$'
  unless: '(?i)took|exceed|limit|budget|slow|time|than|after|\b(?:is|was|got|expected|want)\W+(?:\S+ )?\d'
  becomes: ''
  examples: [rejects an invalid name 13ms]
  counter-examples: [search took 48s]
progress:
  when: line
  cues: ['[', '(']
  match: '\[gw\d+\]|\[ *\d+%\]|^\W*[\[(] *\d+ ?/ ?\d+[\])]'
  becomes: ''
  examples: ['[gw1] [ 50%] FAILED']

# Masks with `when: output` hide what may differ in a failure's own output, or after a runner's summary, in a green job.
seconds-sum: {when: output, cues: ['=setup['], match: '\([\d.]+=setup\[.*\)', becomes: '', examples: ['py: FAIL code 1 (6.02=setup[0.82]+cmd[5.20] seconds)']}
any-duration:
  when: output
  cues: [s, min]
  match: '(?<![\w.])(?:\d+ ?(?:h|m|min) ?)*\d+(?:[.,:]\d+)* ?(?:[nuµm]?s|secs?|seconds?|milliseconds?|mins?|minutes?)\b'
  becomes: <duration>
  examples: [Done in 950ms, 'Total time:  01:02 min']
timer: {when: output, cues: [Time, duration_ms, Start at, Duration], match: '^([\Wℹ]*(?:Time:|duration_ms:?|Start at|Duration)) .*', becomes: '\1', examples: ['Time: 00:00.012, Memory: 6.00 MB', 'ℹ duration_ms 137.8']}
json-duration: {when: output, cues: ['"Elapsed":'], match: '(?<="Elapsed":)[\d.]+', becomes: <duration>, examples: ['"Elapsed":0.005']}
estimate: {when: output, cues: [<clock>], match: '(?<=<clock>)(?:, estimated\b.{0,12}| \([\w ,%]+%\))$', becomes: '', examples: ['<clock>, estimated 2 s', '<clock> (import 29%, tests 18%)']}
any-seed: {when: output, cues: [eed], match: '(?i)(seed\W{1,3})(?:0x[0-9a-f]+(?: -Z\w+)?|-?\d+)', becomes: '\1<n>', examples: ['Randomized with seed 7', '--seed=4412', '--seed 0xa8301630']}
passed-count:
  when: output
  cues: [passed, total, passing, hecked, unchanged, formatted, inspected]
  match: '(?:[,|] )?\b\d+ (?:passed|total|passing|files? (?:would be left unchanged|already formatted|inspected))\b| \(checked \d+ source files?\)|^Checked \d+ files?'
  becomes: ''
  examples: ['Test Suites: 1 failed, 3 passed, 4 total', 'Found 1 error in 1 file (checked 12 source files)', Checked 2 files in 3ms.]
failure-number: {when: output, cues: [')', ']', '/', 'ok '], match: '^\s*\d+\) |^\d+ - (?=.+ \(\w[\w ]*\)$)|\[\d+/\d+\]|^\s*\d+/\d+ Test +#\d+:|(?<=^not ok )\d+', becomes: '', examples: ['  2) cart adds', '13/22 Test #14: misc', 3 - ledger (Failed)]}
source-line: {when: output, cues: [' |', '│'], match: '^\W{0,3}\d+ ?[|│]', becomes: '|', examples: ['> 3 |   open(till);']}
padding: {when: output, cues: [__, ==, --, .., ⎯], match: '([_=.⎯-])\1+', becomes: '\1', examples: ['____ test_rate ____']}
worker: {when: output, cues: [gw], match: '\bgw\d+\b', becomes: gw, examples: [popen-gw3]}

naming-number:  # a status code or a well-known port. Two failures that differ in one are different failures
  match:
    - '(?i)(?:\bstatus(?:_?code)?|\bHTTP(?:/[\d.]+|Error)?|\bresponse|\breturned|\bresponded(?: with)?|\brequest failed with|\bcode)\W{1,3}(?:(?:code|error|of)\W{1,3})?(?P<number>[1-5]\d\d)\b(?! ?m?s\b|\.\d)'
    - '\b(?P<number>[45]\d\d)\W{1,2}(?:(?:Client|Server) Error|Not Found|Bad (?:Request|Gateway)|Forbidden|Unauthorized|Internal Server|Service Unav|Gateway Time|Too Many|Conflict|Unprocessable)'
    - '(?s)\A(?!.*(?: [<>]=? |(?i:less|greater|below|above|took)))(?=.*\b20[014]\b(?! ?m?s\b)).*?(?<![\d.])(?P<number>30[1278]|40\d|41[0-5]|42[29]|50[0-4])\b(?! ?m?s\b|\.\d)'
    - '(?i)\bexit(?:ed with)? (?:status|code):? (?P<number>\d+)\b'
    - '(?:(?:[a-z\]>]|\.\d{1,3}):|\b[Pp]ort[ =:]{1,2}|[\x27"], )(?P<number>22|25|53|80|443|1433|1521|2181|2379|3000|3306|4444|5000|5432|5672|6379|8000|8080|8443|9000|9042|9092|9200|11211|27017)\b(?![.:]\d)'
  examples: ['HTTP 503', '404 Client Error: Not Found', 'assert 404 == 200', 'exit status 137', 'db.internal:5432 refused']
  counter-examples: ['assert 503 < 200', 'took 503 ms, wanted 200 ms', 'order 4041 was lost', '12:25:53']

unordered-line:  # pytest lists the items in which two dicts or two sets differ in a set's order
  match: ['^\{.+\} != \{.+\}$', '^''[^'']*''$']
  examples: ["{'rate': 19} != {'rate': 20}", "'tea'"]
  counter-examples: ["assert {'rate': 19} != {'rate': 19}"]
