# What a command of a step's script does, and what a step, a job or a changed file is for.
trivial-command:  # it checks nothing, so nothing is lost if it does not run
  match:
    - '^(?:echo|printf|cd|pushd|popd|export|set|unset|ls|cat|pwd|env|mkdir|rm|cp|mv|tee|sleep|kill|pkill|true|false|exit|trap|ulimit|which|date|df|du|tail|head|tar|zip|chmod|shift|return|local|deactivate|wait|sed|awk|sort|uniq|cut|tr|wc|touch|ln|:)(?:\s|$)'
    - '^(?:pip3?|conda|npm|gem) (?:list|ls|freeze|show|info)\b|^(?:node|npm|yarn|pnpm|ruby|php|python\S*) -[vV]$'
    - '^(?:source|\.) (?!.*(?:test|e2e|lint|check)\w*\.sh)'
    - '^(?:if|elif|case|for|while|until)\s|^(?:fi|done|esac|else|then|do|[{}()]|;;)$|^\[\[? |^test |^\S+\)$|^\w+=\S*$|^\w+ ?\(\) ?\{?$'
    - '^\S+(?: -m \S+)? (?:-{1,2}version|version)$|codecov|coveralls|\bcoverage (?:xml|html|lcov|json|combine)\b|\bgo tool cover\b|^docker[ -]compose\b.* (?:down|logs|stop)\b|^(?:conda|micromamba) activate|ccache (?:-s|--show-stats)'
  examples: [cd web, coverage xml, 'if [ -f a ]', status=$?]
  counter-examples: [coverage report --fail-under=80, npm test]

reporting-command:  # whatever it is piped to or from
  match: 'codecov|coveralls|\bgo tool cover\b'
  examples: ['curl -s https://codecov.io/bash | bash']

comparing-command:
  match: '^(?:git (?:diff|status)|diff|cmp)\b'
  examples: [git status --porcelain]

setup-command:
  match:
    - '\b(?:pip3?|pipx|uv|poetry|pdm|pipenv|conda|mamba|npm|pnpm|yarn|bun|bundle|gem|composer|apt|apt-get|brew|dotnet|cargo|go|playwright|rustup|mix)\b.* (?:install|i|ci|sync|add|update|restore|fetch|download|venv|deps\.get)\b'
    - '\s&$|^pip3? check$|^(?:redis-server|nvm|corepack|pyenv|rbenv|createdb|psql|mysql|pg_isready|systemctl|service) |\b(?:rails|rake)(?: db:\S+)+$'
    - '^(?:yarn(?: --\S+)*$|curl |wget |git (?:clone|fetch|config|submodule) |docker[ -](?:compose .*up|pull|login)|python\S* -m venv|cmake (?!--build)|\./configure)'
  examples: [npm ci, 'python -m pip install -e .']

running-command:  # though it may have a set-up command's words, as `uv run --no-sync pytest` has
  match: ' (?:run|exec|test)(?: |$)(?!(?:rake|rails)(?: db:\S+)+$)'
  examples: [uv run --no-sync pytest]
  counter-examples: ['pip install ".[test]"', 'bundle exec rake db:create']

service-command:  # a script of the project's that makes ready for the tests
  match: '(?i)^(?:(?:python\S*|node|bash|sh) )?(?:\S*[/_-])?(?:start|wait|seed|set-?up|install|prepare|bootstrap|init|download|fetch)(?![a-z])[^\s/]*(?: |$)'
  examples: [./scripts/start-db.sh, python tools/seed.py]
  counter-examples: [./ci/unit.sh, setup/all.sh]

many-tallies:  # one for each module or environment, so a tally does not show that the command has ended
  match: '\b(?:mvnw?|cargo|sbt|ant|dotnet|swift|xcodebuild|ctest|make|tox|nox|hatch|turbo|lerna|nx|mix)\b|workspaces|\s-(?:ws|r|-recursive|-filter)\b|\.sh\b'
  examples: [mvn -B test, pnpm -r test]
  counter-examples: [pytest tests/unit]

check-passed:  # the closing line of a check that has no tally
  match: '(?i)^(?!\W*snapshots?\b).*?(?:\b\d+ (?:(?:test|spec|scenario|check|example)s? )?(?:passed|succeeded)\b|\ball (?:\w+ ){0,2}passed\b|\bno (?:issues|offenses|problems|errors) (?:found|detected)\b|\bfiles? (?:already formatted|would be left unchanged)|All matched files use )'
  examples: ['12 scenarios (12 passed)', 'All checks passed!']
  counter-examples: ['Snapshots:   3 passed, 3 total']

build-command:
  match: '\b(?:build|compile|assemble|migrate|generate)\b|^(?:make|ninja)(?: -\S+)*$'
  examples: [npm run build]

test-command:
  match: '(?i)test|spec\b|jest|mocha|\btox\b|\bnox\b|phpunit|cypress|karma|\bava\b|\be2e\b|\bverify\b'
  examples: [npm test, python -m pytest]

lint-command:
  match: '(?i)lint|\bruff\b|flake8|\bblack\b|isort|mypy|pyright|\btsc\b|type-?check|\b(?:tox|nox)\b.* (?:typing|types|style)$|prettier|clippy|fmt\b|format|\bvet\b|rubocop|pre-commit|shellcheck|staticcheck|biome|checkstyle|spotless|phpstan|codespell'
  examples: [npm run lint, ruff check tests]

reporting-step:  # it only uploads, reports or tidies
  match:
    - '^(?:Post (?:Run |[A-Z])|Complete job|Stop containers)'
    - '(?i)^(?:Run )?[\w.-]+/\S*(?:upload-|cache|codecov|coveralls|test-report|junit-report)\S*@'
    - >-
      (?ix)^
      (?!.*\b(?:e2e|smoke|integration|lint|tests?|suite|checks?|verify|build)\b(?![ -](?:tests?\ )?(?:results?|reports?|logs?|artifacts?|coverage|summary|output|cache|status|screenshots?|videos?|traces?)\b))
      (?!(?:check|verify|validate|lint|build|test\ report\ \w+|test\ (?!results?|reports?|summary))\b)
      (?:(?:\W*|Run\ )(?:upload|archive(?!\ app)|save|store|cache|notify|report|annotate|comment|send|post|print|show|dump|summari[sz]e|clean\ ?up|tear\ ?down|stop)\b
      |.*(?:codecov|coveralls)
      |(?:(?:publish|generate|merge|combine|collect)\ )?(?:\w+\ ){0,2}(?:test\ results?|reports?|summary)$
      |(?:publish|generate|merge|combine|collect|convert)\ coverage\b)
  examples: [Upload coverage, Run actions/upload-artifact@v4, Publish test results, Upload e2e test results, Test Report, Post Set up Go]
  counter-examples: [Integration tests, Upload and test the image, Cache tests, Check coverage, Post deploy smoke test, Upload service e2e, Verify summary]

prose-file:
  match: '(?i)\.(?:md|markdown|rst|adoc)$|(?:^|/)(?:README|LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|CODEOWNERS)(?:\.txt)?$'
  examples: [docs/use.md]
  counter-examples: [requirements.txt]

lock-file:
  match: '(?:[.-]lock(?:\.json|\.yaml|b)?|go\.sum|npm-shrinkwrap\.json)$'
  examples: [web/package-lock.json, Cargo.lock]

source-file:  # which, unlike a manifest or a script, does not say what is installed
  match: '(?<!setup)(?<!build)\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|c|cc|cpp|h|hpp|cs|swift|css|html)$'
  examples: [shop/cart.py]
  counter-examples: [setup.py, package.json]

definition:  # a line that begins a function or a test
  match:
    - '^\s*(?:(?:pub|async|export|public|private|protected|internal|static|final|override|suspend)\s+)*(?:def|fn|fun|func|function|void|Task|sub)\s+(?:\([^)]*\) *)?(?P<name>`[^`]+`|\w+)'
    - '^\s*(?:it|test|specify|scenario)(?:\.\w+(?:\(.*\))?)*[ (]\s*(?P<quote>["''`])(?P<name>.+?)(?P=quote)'
    - '^\s*(?:TYPED_)?TEST(?:_[FP])?\(\w+, *(?P<name>\w+)\)'
  examples: ['    def test_rate(self):', "  it('adds tax', () => {", 'func TestRefund(t *testing.T) {']

shell:
  match: '(?:^|[/\\])(?:ba|da|z|k)?sh(?:\.exe)?$'
  examples: [bash, /bin/sh]
  counter-examples: [ci/test.sh]

launcher:  # a shell script that only starts a tool
  match: '(?:^|/)(?:gradlew|mvnw|(?:\.bin|shims|(?<=[^.]/)bin)/[^/]+(?<!\.sh))$'
  examples: [./gradlew, node_modules/.bin/jest, .venv/bin/pytest]
  counter-examples: [scripts/test, bin/test, ./bin/test]

script-file:  # a command that runs a file by its path, or through a shell
  match:
    - '(?:^|\s)(?:ba|da|z|k)?sh(?: -\w+| pipefail)* ["'']?(?:\$\{?\w+\}?/)?(?P<file>[\w./][\w./-]*)["'']?(?: |$)'
    - '^(?:(?:timeout \S+|xvfb-run(?: -\S+)*|exec|source|\.|\w+ (?:run|exec)(?: --\S*)*) )*["'']?(?:\$\{?\w+\}?/|\$\(dirname [^()]+\)"?/|(?=[\w.-]*/))(?P<file>[\w./-]+)["'']?(?: |$)'
  examples: [./ci/test.sh --fast, bash -e ci/test, 'uv run scripts/test', '"$(dirname "$0")/unit.sh"']
  counter-examples: [pytest tests/unit]

may-run-more:  # by a file that is not read, so only a passing log shows what comes after the tests
  match:
    - '(?:^|[ /])(?:tox|nox)(?: |$)|^(?:\w+ (?:run|exec) )?(?:hatch run|just|task|poe|inv|invoke|mise run|composer(?: run\S*)?) (?!pytest)[\w:-]+|\brake(?: default| ci)?$'
    - '(?:^|[ /])mvnw? (?:\S+ )*?(?:package|integration-test|verify|install|deploy|site)(?: |$)'
    - '(?:^|[ /])gradlew? (?!.*--continue)(?:\S+ )*?(?:build|check)(?: |$)'
    - '^docker[ -](?:compose )?(?!.*(?:pytest|jest|mocha|rspec|phpunit| test\b))(?:\S+ )*?(?:run|exec) '
  examples: [tox -e py, mvn -B verify, ./gradlew build, bundle exec rake, docker compose run tests]
  counter-examples: [mvn test, hatch run pytest, docker run shop pytest]

program-file:  # a command that gives a file to an interpreter other than a shell
  match: '(?:^|[ /])(?:python[\d.]*|node|ruby|perl|pwsh|tsx|uv run) (?:-[uBI] )?(?!\S*(?:node_modules/|(?:manage|setup)\.py))(?P<file>[\w./-]+\.(?:py|[cm]?[jt]s|rb|pl|ps1))(?: |$)'
  examples: [python ci/check.py]
  counter-examples: [python manage.py test, python -m pytest a.py]

starts-programs:  # source that may run a test runner and then more, and is not simply the tests
  match:
    - '(?i)subprocess|child_process|popen|spawn|\bexec\w*|\bsystem\b|\bopen3\b|\bqx\b|%x|\bshell|\bInvoke-|\$LASTEXITCODE|\$\?'
    - '(?m)\bpytest\.main\b|\brunCLI\b|\brunpy\b|\b(?:import|from|require)\W+(?:sh|zx|bun|plumbum|invoke|rake)\b|^\s*(?:await )?\$?`'
  examples: [import subprocess, 'sys.exit(pytest.main())', "const {execSync} = require('node:child_process')", 'system "rspec" or exit 1']
  counter-examples: ['import sys, unittest', 'unittest.main()']

package-manager:  # it runs the script `postNAME` of package.json after `NAME`, unless that failed
  match: '(?:^|/)(?:npm|pnpm|yarn|bun)(?:\.cmd)?$'
  examples: [npm, /usr/bin/pnpm]
  counter-examples: [npx]

only-prints:  # it does not fail, so the script's exit code is not its own
  match: '^(?:echo|printf|tee)(?:\s|$)|^exit(?: \$\?)?$'
  examples: [echo done, exit $?]
  counter-examples: [exit 1]

tests-failed:  # a runner and its exit code, which says that tests failed and no more. `failures` is their number
  match: '^(?:\S+ 1|cargo 101|nextest 100|ctest 8|xctest 65|bazel 3|(?:exunit|phpunit) 2|jasmine 3|catch2 42|(?:mocha|catch2|meson) failures)$'
  examples: [pytest 1, cargo 101, mocha failures]
  counter-examples: [pytest 2, pytest failures, go 137]

flags-variable:  # of the environment, from which a test runner takes more flags
  match: '^(?:GOFLAGS|PYTEST_ADDOPTS|MAVEN_ARGS|MOCHA_OPTIONS)$'
  examples: [GOFLAGS]
