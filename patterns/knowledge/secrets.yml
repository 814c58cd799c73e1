# What marks a secret, and what shows that random text is none. `src/triagebot/redact/` applies these tables.
#
# A rule is tried on a line that holds one of its `cues`. A cue that ends in `$` has no letter after it. Lower-case cues
# stand for any letter case, except in the two tables that find a `name` and a `value`.
# A rule's regexes may use the `{parts}` below. Each must take time linear in the line's length, so bound its repeats.
# In the examples, the secret is `hunter2`, or else a placeholder such as <mixed> or <hex>, which tests fill at random.
secret-parts:
  parts:
    quote: '(?:\\{0,7}["''`]|&quot;)'
    header-is: '{quote}?\]?(?: ?(?:=>|[:=])|(?<=["'']),) *+\[?+(?:b?{quote})?+'
    piped: '{quote}?+([^\s|''"$][^|''"]{0,999}?)'
    gap: '(?:["'']?, ?["'']| ++|=)'  # between two arguments, in a shell or in a list
    user: '{gap}?+{quote}?[^\s:%"'']{0,99}+[:%]'
    argument: '(?:\\?"[^"]{1,200}+"|''[^'']{1,200}+''|(?![-|&;<>]|\d>|/\w+(?:[: ]|$))[^\s"''`]{1,200}+)'
    past-flags: '{gap}(?:(?:-[\w-]{1,40}+(?:=\S{1,200}+)?|/\w{1,20}+:\S{1,200}+){gap}){0,6}+'
    goes-on: '\s(?!failed|exited|returned)[A-Za-z]'  # as a sentence does
    setting: '(?=\S{0,200}?(?i:token|[_.:]auth\b|oauth|authident|passw|requirepass|secret|(?:api|access).?key)){argument}'
    test-name: '(?:(?:\b[Tt]est\w{0,99}|::\w{1,99})\[[^\]]*|\bTest\w{1,99}/\S*|(?:(?:> |\))\[\d+\]| ›|[×✕✓] \S{1,99} >) [^:]*|Tests?\.\w{1,99}\([^)]*)$'  # up to one of its parameters
    quoted-value: '(?<![^\W bu])(?P<quote>["''`])(?P<value>(?:(?!(?P=quote)).){4,300}+)(?P=quote)'
    # An expression that reads a variable, such as `settings.NAME`, `config["NAME"]` or `os.getenv("NAME")`.
    variable: '(?:[\w.]{1,40}\([^()]{0,200}\)\.)?(?:[\w.$>:-]{0,80}?(?:(?i:\[|(?:get|fetch|env|secret)\w{0,12}\()["'':]))?+\$?(?P<name>[\w.-]{2,80}+)(?![(\[])'

# Secrets with a shape of their own, or a fixed place in a URL, a header or a statement. The group of `hide` is masked.
secret-shapes:
  rules:
    - cues: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
      hide: '((?:gh[pousr]|github_pat)_[\w.-]{20,})'
      examples: ['ghp_<mixed>']
    - cues: [glpat-, glrt-, gldt-, glcbt-, glptt-]
      hide: '(gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{16,})'
      examples: ['glpat-<mixed>']
    - cues: [akia, asia]
      hide: '\b(A[KS]IA[A-Z0-9]{16})\b'
      examples: ['AKIA<upper>']
    - cues: [aiza, ya29., gocspx-]
      hide: '(AIza[\w-]{30,}|(?:ya29\.|GOCSPX-)[\w.-]{20,})'
      examples: ['GOCSPX-<mixed>']
    - cues: [xox, xapp-]
      hide: '((?:xox[a-z]|xapp)-[\w-]{10,})'
      examples: ['xoxb-<mixed>']
    - cues: [hooks.slack.com, '/api/webhooks/']
      hide: '(?:hooks\.slack\.com/\w{1,20}|/api/webhooks)/([\w/-]{20,})'
      examples: ['https://hooks.slack.com/services/T0/B0/<mixed>']
    - cues: [webhook.office.com, '/bot']
      hide: '(?:webhook\.office\.com/\w{1,20}/|/bot\d{6,12}:)([\w/@-]{20,})'
      examples: ['/bot1234567:<mixed>/sendMessage']
    - cues: [npm_, hf_, gsk_, lin_api_, glsa_]
      hide: '\b((?:npm|hf|gsk|lin_api|glsa)_[A-Za-z0-9]{30,}\w*)'
      examples: ['hf_<hex>']
    - cues: [pypi-, dckr_pat_, ccipat_, sntry]
      hide: '((?:pypi-Ag|dckr_pat_|CCIPAT_|sntry[su]_)[\w+/=-]{20,})'
      examples: ['dckr_pat_<mixed>']
    - cues: [age-secret, atatt, akcp, pmak-]
      hide: '\b((?:AGE-SECRET-KEY-|ATATT3|AKCp|PMAK-)[\w=-]{30,})'
      examples: ['PMAK-<hex>']
    - cues: [rubygems_, dop_v1_, shpat_, sqa_, sqp_, squ_]
      hide: '((?:rubygems|dop_v1|shpat|sq[apu])_[0-9a-f]{30,})'
      examples: ['sqp_<hex>']
    - cues: [bkua_, pul-, dapi]
      hide: '\b((?:bkua_|pul-|dapi)[0-9a-f]{32,})'
      examples: ['dapi<hex>']
    - cues: [k_live_, k_test_, whsec_]
      hide: '((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})'
      examples: ['whsec_<mixed>']
    - cues: [sk-, hvs.]
      hide: '(?<![\w-])((?:sk-|hvs\.)(?=[\w-]{0,60}\d)[\w-]{30,})'
      examples: ['sk-<hex>']
    - cues: [sg.]
      hide: '(?<![\w-])(SG\.[\w-]{16,}+\.[\w-]{16,})'
      examples: ['SG.<mixed>.<mixed>']
    - cues: [eyj]
      hide: '(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*)?)'
      examples: ['eyJ<mixed>.<mixed>.<mixed>']
    - cues: [private key]
      hide: 'BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,20}-----(.+)'
      examples: ['BEGIN EC PRIVATE KEY-----\n<mixed>']
    - cues: [ls0tls1crudjti]  # a PEM file in base64
      hide: '(LS0tLS1CRUdJTi[A-Za-z0-9+/=]{20,})'
      examples: ['LS0tLS1CRUdJTi<mixed>']
    - cues: [add-mask]
      hide: 'add-mask(?:::|\])(\S.*)'
      examples: ['::add-mask::hunter2']
    - cues: ['@']  # a password may hold a slash, but `host:8080/@scope` has a port
      hide: ':\\?/\\?/[^\s/:\[]{0,200}+:(?!\d{1,5}\\?/|\\)((?:(?!://)[^\s"'']){1,2000})@(?!sha256:)'
      examples: ['amqp://ci:a#b?<mixed>@mq/']
    - cues: ['@']
      hide: '://((?=[a-zA-Z_-]*+\d|[\w-]*+@)[\w-]{20,2000}+)(?::[\w-]{0,99}+)?@'
      examples: ['https://<hex>@o1.ingest.example.com/1']
    - cues: ['%3a%2f%2f']
      hide: '(?i)%3A%2F%2F[\w.-]{1,100}+%3A([\w.%-]{1,200}?)%40'
      examples: ['next=https%3A%2F%2Fci%3Ahunter2%40example.com']
    - cues: ['@tcp(', '@unix(']
      hide: '(?<![\w:])\w++:(\S{1,200})@(?:tcp|unix)\('
      examples: ['ci:<mixed>@tcp(db:3306)/shop']
    - cues: ['oracle:', sqlplus, sqlldr, expdp, impdp, 'rman ']
      hide: '(?:oracle:\w{1,8}:|\b(?:sqlplus|sqlldr|expdp|impdp|rman target) (?:-\w{1,9} ){0,3}(?:userid=)?\\?["'']?)\w{1,99}/([^\s@]{1,200})'
      examples: ['impdp ci/hunter2@XE dumpfile=a.dmp']
    - cues: ['sig=', 'signature=', 'credential=']
      hide: '(?i)[?&;][\w-]{0,20}(?:sig|signature|credential)=([^\s&"'']+)'
      examples: ['/a.zip?sv=1&sig=hunter2']
    - cues: [authorization]
      hide: '(?i)authorization{header-is}(?:(?:basic|bearer|token|digest) +)?+(?![a-z]{1,15}(?: [a-z]{1,15})*+(?:["''.,)]|$))((?:[^"''\\]|(?<==)"[^"]{0,999}")+)'
      examples: ['Proxy-Authorization: Basic <mixed>']
    - cues: [cookie]
      hide: '(?i)cookies?{header-is}[\w.-]{1,99}=((?:[^"''\\]|(?<==)"[^"]{0,999}")+)'
      examples: ['> Cookie: sessionid=<mixed>']
    - cues: ['bearer ', 'basic ']
      hide: '\b(?i:bearer|basic) (?![A-Z]?[a-z./_-]{0,99}(?![\w+=]))([\w.~+/=-]{16,})'
      examples: ['+ curl --oauth2-bearer <mixed> x']
    - cues: ['bearer ']
      hide: '\bBearer ([a-z]{16,})\b'
      examples: ['sent Bearer <word>']
    - cues: ['identified ', 'password ']
      hide: '(?:(?i:identified (?:with \w{1,40} )?by|with password)|\bPASSWORD) \\?''([^'']+)'''
      examples: ["CREATE USER ci IDENTIFIED BY 'hunter2';"]
    - cues: [identified by, password for]
      hide: '(?:IDENTIFIED BY (?!PASSWORD|RANDOM)|(?i:set password for) \S{1,99} ?= ?)\\?["'']?+([^\s;''"\\]+)'
      examples: ['ALTER USER scott IDENTIFIED BY hunter2;']
    - cues: ['-auth ']
      hide: '\s--?auth ["'']?[\w.@-]{1,99}:(?!//)([^\s"'']+)'
      examples: ['java -jar jenkins-cli.jar -auth ann:hunter2 help']
    - cues: ['-u ', '--user ']  # a key given as the user
      hide: '(?:-u|--user) ["'']?([\w-]{20,}+):(?![^\s"''])'
      examples: ['+ curl -u <mixed>: https://api.example.com']
    - cues: ['pass:']  # openssl and cmdkey
      hide: '(?:-pass(?:in|out|word)? \\?["'']?pass|\s/pass):(\S+)'
      examples: ['cmdkey /generic:host /user:ann /pass:hunter2']
    - cues: ['_auth']  # .npmrc
      hide: '\b_auth ?= ?["'']?([\w+/=]{8,})'
      examples: ['//registry.example.com/:_auth=<mixed>']
    - cues: ['appid=']
      hide: '(?i)[?&]appid=(\w{20,})'
      examples: ['GET /weather?appid=<hex>']
    - cues: ['login ']  # .netrc
      hide: '\blogin \S{1,200} +password (\S+)'
      examples: ['machine repo.example.com login ci password <mixed>']
    - cues: [auth, login, credential]  # a user and a password, as a pair
      hide: '(?i)(?:auth|login|credentials?)(?:{quote}?[ =:]{1,3})?[(\[]b?{quote}[^"'']{0,99}{quote}, ?b?{quote}([^"'']{1,999}?){quote}[)\]]'
      examples: ['auth=("ci", "hunter2")']
    - cues: ['-stdin', with-token, sudo -s, passphrase-fd, passwd, kinit, 'secret ']  # piped to a command that reads a password
      hide: '\b(?:echo|printf) (?:-[ne] |[''"]?%s[''"]? )?{piped}{quote}? ?\|(?: ?(?:sudo )?(?:\w{0,4}passwd|kinit)\b|[^|]{0,200}(?:--password-stdin|--with-token|sudo -S|--passphrase-fd|secret (?:set|put|create) ))'
      examples: ['echo "ci:hunter2" | chpasswd']
    - cues: ['<<<']
      hide: '(?:-stdin|--with-token|sudo -S|passwd|kinit|secret set)[^|<]{0,200}<<< ?{piped}(?:{quote}|$)'
      examples: ['gh auth login --with-token <<< "hunter2"']

# Flags that take a password only in certain commands: `-p` is also a port, and `mkdir`'s parents.
secret-flags:
  rules:
    - command: 'curl|https?(?= -)|smb[a-z]{3,7}|rpcclient|net(?= ads| rpc)|lftp|winexe|etcdctl'
      flag: '(?:-[a-zA-Z]{0,6}[uU]|-a|--user|--proxy-user|--auth){user}'
      examples: ['etcdctl --user root:hunter2 get a']
    - command: 'ab(?= -)|transmission-remote'
      flag: '-[APn]{user}'
      examples: ['ab -A ci:hunter2 http://web/']
    - command: 'hatch(?= publish)'
      flag: '-a{gap}'
      examples: ['hatch publish -u ci -a hunter2']
    - command: 'lftp'
      flag: '-u{gap}[\w.@-]{1,99},'
      examples: ['lftp -u ci,hunter2 ftp.example.com']
    - command: 'curl(?:\.exe)?'
      flag: '(?:-b|--cookie){gap}{quote}?[\w.-]{1,99}='
      examples: ['curl -b id=hunter2 localhost']
    - command: 'mysql\w{0,14}|mariadb[\w-]{0,9}|7z[arz]?|(?:un)?rar'
      flag: '-h?p(?![\s"''],?\s|\s)'
      examples: ['rar a -hphunter2 a.rar dist']
    - command: '(?<!/)login|sshpass|mongo\w{0,9}|twine|cqlsh|cypher-shell|beeline'
      flag: '-p{gap}?+(?!\d+:\d)'
      examples: ['+ mongosh -u root -p <word> --eval x']
    - command: 'set-key-partition-list|(?:create|unlock)-keychain|set-keychain-password|certutil|altool|(?i:psexec)|user(?:add|mod)|conan(?= user)|dev-certs|credential(?= reset)'
      flag: '-p{gap}'
      examples: ['conan user -p hunter2 -r remote ci']
    - command: 'sqlcmd|bcp|[iot]sql|(?:un)?zip|zipcloak|mosquitto_[ps]ub|ipmitool|security(?=\W+(?:import|export))'
      flag: '-[qorje]{0,3}P{gap}?+'
      examples: ['unzip -qP hunter2 a.zip']
    - command: '(?:redis|valkey|keydb)-(?:cli|benchmark)'
      flag: '-a{gap}'
      examples: ['+ redis-cli -h cache -a <mixed> ping']
    - command: 'ldap[a-z]{3,7}|add-(?:generic|internet)-password|beeline|kadmin|smbpasswd|vsql'
      flag: '-w{gap}?+'
      examples: ['smbpasswd -w hunter2']
    - command: 'pk12util'
      flag: '-[WK]{gap}'
      examples: ['pk12util -i a.p12 -d sql:db -W hunter2']
    - command: '(?:ldap|slap)passwd'
      flag: '-[as]{gap}'
      examples: ['slappasswd -s hunter2']
    - command: 'nuget|openssl|set-key-partition-list|choco'
      flag: '-[kK]{gap}'
      examples: ['+ dotnet nuget push a.nupkg -k <mixed> -s x']
    - command: 'codecov|vercel|coveralls|vsce|ovsx|doctl|anaconda'
      flag: '-[tp]{gap}(?={quote}?(?:\w{8}|[a-z]+\d))'
      examples: ['codecov -t hunter2']
    - command: 'ssh-keygen'
      flag: '-[NP]{gap}'
      examples: ['ssh-keygen -p -P hunter2 -N "" -f id']
    - command: 'snmp[a-z]{3,8}'
      flag: '-[cAX]{gap}'
      examples: ['snmpwalk -v2c -c hunter2 router']
    - command: 'keytool'
      flag: '-new{gap}'
      examples: ['keytool -storepasswd -new hunter2 -keystore a.jks']
    - command: '(?i:signtool|schtasks|psexec|[wx]freerdp)'
      flag: '/(?i:r?p)(?:{gap}|:)'
      examples: ['schtasks /create /ru ci /rp hunter2 /tn a']
    - command: 'secrets?(?= set| create)|put-parameter|put-secret-value|create-secret'
      flag: '(?:-b{gap}?+|--(?:body|value|secret-string){gap})'
      examples: ['gh secret set DEPLOY -b"hunter2"']
    - command: 'secret(?= generic)'
      flag: '--from-literal{gap}{quote}?[\w.-]{1,99}='
      examples: ['kubectl create secret generic db --from-literal=admin=hunter2']

# Passwords that only their place in a command marks. In `after`, a space also passes over flags, and `…` is one argument.
secret-arguments:
  rules:
    - cues: ['config ', configure set, npm set]
      after: '(?:(?:config|configure|npm) set|(?:git|poetry|pdm|composer) config) (?:{setting}|http-basic\.… …)'
      examples: ['git config github.token hunter2']
    - cues: [bundle config]
      after: 'bundle config(?: set)? …(?=\s\S{1,200}:(?!//))'
      examples: ['bundle config gems.example.com ci:hunter2']
    - cues: [admin-password, initial-password, wifi]
      after: '(?:reset-admin|set-initial)-password|wifi connect … password'
      examples: ['neo4j-admin dbms set-initial-password hunter2']
    - cues: [connect to]
      after: 'connect to … user … using'
      examples: ['db2 connect to shop user ci using hunter2']
    - cues: [user-secrets]
      after: 'user-secrets set …'
      examples: ['dotnet user-secrets set Db:Conn "hunter2"']
    - cues: [' login', snyk, cf auth, authtoken, unseal]
      after: '(?:vault|cargo|wandb) login|snyk auth|cf auth …|(?:add-|ngrok )authtoken|operator unseal'
      examples: ['snyk auth hunter2']
    - cues: [setapikey, securestring]
      after: '(?i:setapikey|ConvertTo-SecureString)'
      examples: ['nuget setapikey hunter2']
    - cues: [redis-cli, valkey-cli]
      after: '(?:redis|valkey)-cli(?: …){0,4}? (?i:auth)(?: [a-z_-]++(?={goes-on}|\s[''"*]))?'
      examples: ['redis-cli AUTH hunter2']
    - cues: [mysqladmin, mariadb-admin]
      after: '(?:mysql|mariadb-)admin(?: …){0,4}? password'
      examples: ['mysqladmin -u root password hunter2']
    - cues: [rabbitmqctl]
      after: '(?:add_user|change_password|authenticate_user) …'
      examples: ['rabbitmqctl add_user ci hunter2']
    - cues: [passwd]  # with -n, it names no file
      after: '(?:ht|mosquitto_)passwd(?=.{0,40}?\s-[a-zA-Z]{0,4}b)(?: httpd:…)?(?:(?=.{0,20}?\s-[a-zA-Z]{0,4}n)|(?: \d++)? …)(?: \d++)? …|(?:openssl |mk)passwd(?: (?:(?<=-salt\s)|(?<=-m\s))…)?'
      examples: ['mkpasswd -m sha-512 hunter2']
    - cues: [net use, net.exe use]
      after: '(?i:net(?:\.exe)? use(?:r …|(?: [a-z*]:?)? (?=.?\\\\)…))'
      examples: ['net user builder hunter2 /add']
    - cues: [smbclient]
      after: 'smbclient (?=.?//)…'
      examples: ['smbclient //files/share hunter2 -U ann']
    - cues: [mc alias, mc config, mc admin]
      after: 'mc (?:alias set|config host add) … … …|mc admin user add … …'
      examples: ['mc alias set local http://minio:9000 minio hunter2']
    - cues: [dscl, ipmitool]
      after: '-passwd …|user set password …'
      examples: ['ipmitool user set password 2 hunter2']

# A `value` that comes before its `name`. If the line `says` that the one holds the other, any value is a secret.
# Otherwise it must look like a password.
secret-before-name:
  rules:
    - cues: ['where ', 'and ']  # pytest explains an assertion
      hide: '\b(?:where|and) +b?{quoted-value} = (?:<.{1,300}>(?:\([''"](?=[A-Z])|\.))?+{variable}'
      says: true
      examples:
        - "E    +  where 'hunter2' = settings.DB_PASSWORD"
        - "E    +  where 'hunter two' = <function getenv at 0x7f2f82d0d8a0>('KEY_PASSPHRASE')"
        - "E    +  and   'hunter' = os.environ.get('API_TOKEN')"
      counter-examples: ["E    +  where 'too short' = validate('password')", "E    +  where 'Comma' = lexer.token"]
    - cues: ["' ", '" ', '` ']  # a few words may come between, if the name is plainly a variable's and has no value of its own
      hide: '{quoted-value}\)? (?:[a-z=!<(:-]{1,12} ){0,6}?(?:[''"`]|\(?(?=\w{1,40}[._]\w|[A-Z]{3})){variable}(?![''"]? ?[:=])'
      examples: ["assert 'hunter2' == settings.SECRET_KEY", "the value 'hunter2' of property 'db.password' is invalid"]
      counter-examples: ["assert 'secret' == user.password", "user 'ann2026' has DB_PASSWORD=$PW"]
    - cues: [' is', ' was', ' for ', ' as ', ' from ', ' of ', ' to ', ' in ', ' (', ' #', ' <- ']
      hide: '(?:(?<=[\s=:(])|^)["''`]?+(?P<value>[^\s"''`()]{6,300}+)["''`]?+(?: ''?\]\]?''?)? (?:\((?:from |in )?|# ?|<- |(?:is|was)(?: not|n.t)? (?:an?|the|your) (?:valid |invalid |correct |wrong )?|(?:is (?:not |in)valid )?(?:for|as|from|of|to|in) (?:the )?(?:flag |option |variable |env |field )?)["''`$]?(?P<name>(?:(?i:api|access|secret|license) )?[\w.-]{2,80}+)(?=["''`)]|[.,:;]?$|[.,:;] | for | <)'
      examples:
        - 'invalid value "hunter2" for flag -password: parse error'
        - "'hunter2' is not a valid API key"
        - '+ [ -z hunter2 ] # DEPLOY_TOKEN'
      counter-examples: ['Merge 3f9a1c27b5e04d68a1c27b5e04d683f9a1c27b5e into auth', 'added argon2id to auth']

# An assertion on a secret's `name`, whose `value` the test runner prints on another line.
secret-assertions:
  rules:
    - cues: [assert]
      says: true
      hide: 'assert(?: (?:not )?|[A-Z]\w{1,20}\(){variable}.{0,200}\n(?:[ ^~]*\n)?.{0,40}?(?:assert (?:not )?|AssertionError: )b?{quoted-value}'
      examples:
        - |-
          >       assert os.environ["DB_PASSWORD"] == "expected"
                         ^^^^^^^^^^^^^^^^^^^^^^^^^
          E       AssertionError: assert 'hunter2' == 'expected'
        - |2-
              self.assertEqual(config.api_key, "expected")
          AssertionError: 'hunter2' != 'expected'
      counter-examples:
        - |-
          >       assert check(password) == "too short"
          E       AssertionError: assert 'accepted' == 'too short'
    - cues: [assert]
      says: true
      hide: 'assert .{1,200}? (?:[=!]=|in) {variable}.{0,200}\n(?:[ ^~]*\n)?.{0,40}?assert .{1,300}? (?:[=!]=|in) b?{quoted-value}'
      examples:
        - |-
          >       assert "x" == settings.SECRET_KEY
          E       AssertionError: assert 'x' == 'hunter2'
    - cues: [Received]  # Jest
      says: true
      hide: 'Received[a-z ]{0,10}: +{quoted-value}\n(?:.{0,200}\n){0,4}? *> *\d+ \| *expect\({variable}'
      examples:
        - |-
          Received: "hunter2"

          > 4 |   expect(process.env.DB_PASSWORD).toBe("expected");

# Names are read as lower-case words with one space between, so `DB_PASS` and `dbPass` are both `db pass`.
name-cues:
  rules:
    - cues: [pass$, passw, passcode, passe$, pw, psw, phrase, mnemonic, seed_words, secret, token, key, auth, cred, sess, salt, pepper, cookie, jwt, hmac,
             login, signature, bearer, psk, licen, code=, _code$, sid$, _pat$, otp$, pin$, tok$, tkn$, _sk$, sec$, sas$,
             kennwort, contrase, senha]
secret-name:  # any value after it is masked
  match:
    - '(?:pass(?:w|word|wd|wort|wrd|phrase|code)|(?:\b|store|key|ssh|db|require|root|admin|user|bind|smtp|mail|ftp|pg)(?:pass|pwd?)|\bpswd?|\bpword)$'
    - '(?<!by)(?<!com)(?<!sur)(?<!sub)(?<!der)(?<!ver)(?<!low)(?<!igh)(?<!and)(?<!lti)(?<!ask)pass$'  # not bypass, renderpass or the like
    - '(?:kennwort|contrase[n ]a|\bsenha|mot ?de ?passe|mnemonic|(?:pass|seed|recovery|secret|backup) (?:phrase|words))$'
    - '(?:secret|token|\bcred(?:ential)?s?|\bpsk|key base|sonar login| (?:pat|auth|tok|tkn|sk|bearer))$'
    - '(?:api|access|account|priv|private|secret|master|app|auth|signing|encryption|licen[cs]e|deploy|subscription|shared) ?key$'
    - '(?:client|api|app) sec$|(?:card|sim|user|admin|so|hsm|token|key|signing|device|keystore) pin$|(?:recovery|backup|access|unlock|activation) code$|secret answer$'
  examples: [db pass, rootpw, wallet mnemonic, gh tok, privkey, hsm pin, kennwort]
  counter-examples: [bypass, max tokens, gpio pin, timeout sec, exit code]
key-name:  # as often the key of a map, a cache or a sort, so its value must look like a password
  match: '\b(?:key|auth|sid|pin|tok|tkn|otp|sas|bearer|phrase)$'
  examples: [stripe key, auth]
  counter-examples: [keyboard, author]
ambiguous-name:  # its value must look generated
  match:
    - 'pass(?:word|wd|phrase)|secret|token|sess(?:ion)? ?id|apikey|^code$|^login$|^x .*signature$'
    - '\b(?:pass|pwd?|keys?|o?auth|cred(?:ential)?s?|session|sid|salt|pepper|cookies?|jwt|pat|hmac|otp|licen[cs]e)\b'
  examples: [github token ro, session]
  counter-examples: [passed]
harmless-name:  # whatever else it matches
  match:
    - '^test |\b(?:cache|primary|foreign|public|pub|sort|partition|idempotency|restore|project|host|recv) keys?$'
    - '(?:file|path|dir|url|uri|name|type|sha|commit|fingerprint|version|error|exception|tests?|key id)$'
    - ' (?:py|[jt]sx?|go|rs|rb|java|kt|cs|php|c|h|cc|cpp|json|ya?ml)$'
  examples: [token file, cache key, token py]
  counter-examples: [db password]
password-name:  # of what a person types, and so may be any words
  match: '(?i)pass|pw|phrase|mnemonic|words'
  examples: [DB_PASS, mnemonic]
  counter-examples: [token]

placeholder:  # stands where a secret would
  match: '^(?:\*+|\$[A-Z_][A-Z0-9_]*|\$[a-z]+_\w+|\$\{[\w{} .]+\}|%\w+%|[<\[][A-Za-z _-]{1,15}[>\]])$'
  examples: ['***', $DB_PASSWORD, '${{ secrets.TOKEN }}', '[FILTERED]']
  counter-examples: [$ecret1]
status-or-syntax:  # after a secret's name, and no value of it
  match:
    - '^(?:\$[a-z_]+|\$?[{(\[<\\].*|--.*)[.:]?$'
    - '(?i)^(?:true|false|null|nil|none|undefined|yes|no|on|off|read|write|inherit|required|missing|invalid|expired|empty|success(?:ful)?|succeeded|first|again|unset|unknown|not|ok|passed|failed|error|denied|str|string|bytes|int|bool|optional|include|omit|timeout|latest)[.:]?$'
    - '^(?:[~^<>=]{1,2} ?\d[\d.*x]*|v?\d{1,4}\.[\dx*]{1,4}(?:\.[\dx*]+)*)(?:(?:[-+, ]|rc|[ab]\d|dev|post).*)?$|^(?:workspace|npm|file|link|catalog):'  # a package's version
    - '^[a-z][\w.-]*:(?:jar:|pom:)?\d+\.\d'  # the rest of a Maven artifact's name
  examples: [write, '{', ^99.1, 9.0.2, 'workspace:*']
  counter-examples: [hunter2]
remark:  # several words about a secret, and not the secret itself
  match:
    - '(?i)^(?:is|are|was|has|does|did|no|can|could|please|enter)\b|\b(?:the|a|your|new|old|reset|forgot|confirm|wrong|bad) (?:password|token|secret|key)'
    - '(?i)\b(?:must|should|cannot|can.t|not|too|required|invalid|missing|expired|incorrect|failed|denied|refused|unbound|unable|(?:un)?expected|error|found|such)\b'
  examples: [unbound variable, This field is required., "can't be blank"]
  counter-examples: [correct horse battery staple]

# How surprising each letter is after another, in bits, from 1 to 9. These were counted in the words of Python's standard
# library, and a fifth was left to chance, since names run words together. Random text is full of surprising pairs.
letter-pairs:
  bits:
    #   abcdefghijklmnopqrstuvwxyz
    a: '65455758496343659343667769'
    b: '36563778369366459445488958'
    c: '38563874494466279453588969'
    d: '46652678288575479445578869'
    e: '47434568598453657334767579'
    f: '48653478299476369454488859'
    g: '48662854499464569345478978'
    h: '37762877398566379464598969'
    i: '56454558698452459544759785'
    j: '38572888496786359555299969'
    k: '47662758397474569535675979'
    l: '37652778398476369654579949'
    m: '35762878397656439655599979'
    n: '47443537497675569643568979'
    o: '56445668596442549344465789'
    p: '37663776497376349354587969'
    q: '68765887699585669546197989'
    r: '37552768397555369544677969'
    s: '58462774396566448643487969'
    t: '37562774298566469445587858'
    u: '54564668498443649333789989'
    v: '38671778399776479566798889'
    w: '37653774299574479445787889'
    x: '46453586398555539553777567'
    y: '56454667499543539633766986'
    z: '38761688399676479665799967'

# Text that looks random is masked, unless all the regexes of one of these rules match. They are searched for in the
# `value` itself, in the `word` that it ends, in the text `before` and `after` it, or in the `line` on both sides.
public-random-text:
  rules:
    - what: a commit, which only its length marks
      value: '^g?(?:[0-9a-f]{40}|[0-9A-F]{40})$'
      before: '^(?!.*(?:-[zn] [''"]?|://[^/\s]+/(?:v\d/)?)$)'
      examples: ['HEAD is now at <commit>']
      counter-examples: ["+ '[' -z <commit> ']'", 'https://node.example.com/<commit>/']
    - what: a digest in hex, on a line that speaks of digests
      value: &hex '^(?:0x)?[0-9a-fA-F.]+$'
      line: '(?i)sha-?\d|(?<![a-z])(?:sha|md5|blake\d?|etag|crc)(?![a-z])|sum\b|hash|digest|commit|revision|fingerprint|integrity'
      before: '(?<!/)$'
      examples: ['md5 mismatch: wanted <hex>']
    - what: an object's id in hex, soon after a word for the object
      value: *hex
      before: '(?i)(?:(?<![a-z])(?:rev|refs?|git|oid|w?tx|block|header|image|tagged|layer|blob|object|container|docker (?:rm|stop|kill|exec|logs|inspect|start|cp)|volume|network|endpoint|sandbox|cache|version|nspawn|span|event)s?(?![a-z])|--->).{0,30}(?<!/)$'
      examples: ['Error: No such container: <hex><hex>']
    - what: a digest, as sha256sum and Docker list them, or as two are compared
      value: '^(?:[0-9a-f]{64}|[0-9a-f]{128})$'
      before: '(?i)^\W*$|\b(?:got|want|wanted|expected|actual|found|computed|received|but was)\W+$'
      examples: ['<hex><hex>  shop.tar.gz', '    Got        <hex><hex>']
    - what: a digest, as md5sum lists it
      before: '^\s*$'
      after: '^ [ *]\S+$'
      examples: ['<hex>  shop.tar.gz']
    - what: named as a digest or an id
      before: '(?:(?i:sha-?\d{0,3}|md5|h1|sum|hash|digest|integrity|etag|fingerprint|nonce|boundary|cursor|revision|commit|uuid|guid|serial|(?:request|trace|correlation|span)id|(?<![a-z])(?:u?ids?(?:-\d)?|ref|rev|socket))|I[Dd]s?)(?: is| was|:? W/)?[\W_]{0,20}$'
      examples: ['integrity sha512-<mixed>==', 'RequestId: <mixed>', 'h1:<mixed>=']
    - what: the generated name of a resource
      value: '^[a-z\d]+$'
      before: '(?i)(?<![a-z])(?:request|trace|job|pod|task|worker|node|build|table|relation|schema|database|index|queue|topic|bucket|user|image|container|service|deployment|namespace|branch|tag|package|crate|module|repository)s?:? \W{0,2}$'
      examples: ['table "<word>" does not exist']
    - what: a digest of a package, where npm and Go compare two
      word: '^sha\d+-'
      examples: ['wanted sha512-<mixed>+<mixed>==']
    - what: a public key
      before: '(?:ssh-(?:rsa|ed25519|dss)|nistp\d+|(?i:public.?key(?:token)?))\W{1,4}$'
      examples: ['ssh-ed25519 <mixed>']
    - what: an id with a well-known prefix or form
      word: '^(?:(?:req|cus|pi|ch|sub|evt|msg|call|run|job|txn|acct|price|prod|org|user|dpl|prj|chatcmpl|toolu|tmp|temp)[_-]|tmp|0[0-7][0-9A-HJKMNP-TV-Z]{24}$|c[lm][a-z0-9]{23}$|0x[0-9a-fA-F]{1,40}$|\w*py\d+h[0-9a-f]{7}$|P?\+?\d+Y\d+M\d+D)'
      examples: ['No such customer: cus_<mixed>', 'order 01HV8Z3K7QW2M9XR4TB6YDNE5C is missing']
    - what: the generated end of a name
      before: '(?:^|[\s"''`=(\[,])(?:(?!://)[^\s"''`=(\[,])*(?<![A-Za-z\d])(?!(?i:key|token|secret|live|prod|api|pat|sk|pk|rk|ak)[_-]$)[A-Za-z\d]{1,30}[_-]{1,2}$'
      value: '^[a-z\d]+$'
      examples: ['relation "orders_<hex>" does not exist', 'Linux-pip-<hex>']
      counter-examples: ['sent key-<hex>', 'acme_live_<hex>']
    - what: a mangled symbol
      word: '^_{0,2}(?:_Z[A-Z\d]|_R[NI]|\$[sS]\d)|^h[0-9a-f]{16}E?$'
      examples: ['in _ZN<mixed>Ev']
    - what: a symbol that a linker names
      before: '(?:reference to|symbol:?) \W?\w*$'
      examples: ["undefined reference to `<mixed>_closure'"]
    - what: a name in source code
      value: '[a-z]{5}'
      before: '\b(?i:name|property|attribute|member|function|method|class|type|variable|identifier):? \W?$'
      examples: ["Cannot find name 'useI18nA11yK8sE2EHelper'."]
    - what: a command's option
      word: '^--?[a-z]+$'
      examples: ['unknown option --<word>']
    - what: the two ids by which BuildKit names a file's layer
      value: '^[a-z\d]{25}$'
      line: 'cache key|checksum of ref|buildkit'
      examples: ['failed to compute cache key: <word>x1y2z3w4::<word>a1b2c3d4']
    - what: a test's name
      word: '^[Tt]est[A-Z_]'
      examples: ['TestAES256GCMSHA384TLS13PSK failed']
    - what: part of a test's name
      before: '{test-name}'
      examples: ['FAILED tests/test_a.py::test_get[<mixed>]', '--- FAIL: TestGet/<mixed> (0.00s)']
    - what: part of a file's path or a branch's name, but not of a URL or of a request
      before: '(?:^|[\s"''`=(\[,])(?<!url: )(?<!GET )(?<!PUT )(?<!POST )(?<!HEAD )(?<!PATCH )(?<!DELETE )(?!/(?:api|v\d+|hooks?|webhooks?)/)(?:file://)?(?:(?!://)[^\s"''`=(\[,])*[/\\](?<!:/)(?<!://)(?!n$)[\w.@+~-]*$'
      examples: ['/nix/store/<word>-shop/bin', 'C:\Temp\<mixed>\a.txt', 'origin/fix-<mixed>']
      counter-examples: ['Max retries exceeded with url: /rpc/<mixed>', 'https://example.com/<mixed>/simple/']
    - what: an account or a repository
      before: '(?:github|gitlab)\.com[/:](?:[\w.-]+/)?$'
      examples: ['https://github.com/<word>/shop']
    - what: a file's or a host's name
      before: '(?<!/)$'  # a whole segment of a URL may be a key
      after: '^[\w-]*(?:\.[a-z\d-]{1,20})*\.[a-z][a-z\d]{0,5}(?![\w(-])'
      examples: ['chunk-<mixed>.js', 'https://shop-<word>.cdn.example.com/']
    - what: an id or a digest in a URL, as the segment before it says
      before: '(?i)/(?:commit|blob|tree|raw|archive|compare|sha\d*|md5|by-hash|id|gist[\w.]*/[\w-]+|[0-9a-f]{2}/[0-9a-f]{2}|(?:order|customer|user|account|item|product|invoice|payment|charge|message|document|record|object|file|asset|artifact|upload|blob|manifest|layer|image|container|package|project|org|team|run|job|task|build|deployment|operation|request|trace|issue|commit|ref|revision|snapshot|model|dataset|zone|database|table|pod|namespace)s)/$'
      examples: ['https://api.example.com/v1/orders/<mixed>', 'https://files.example.com/packages/3f/9a/<hex>/a.whl']
      counter-examples: ['https://chat.example.com/hooks/<mixed>']
