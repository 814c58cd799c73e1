# What a command of a step's script does, and what a step, a job or a changed file is for.
trivial-command:  # it checks nothing, so nothing is lost if it does not run
  match:
    - '^(?:echo|printf|cd|pushd|popd|export|set|unset|source|\.|ls|cat|pwd|env|mkdir|rm|cp|mv|tee|sleep|kill|pkill|true|false|exit|trap|ulimit|which|date|df|du|tail|head|tar|zip|chmod|shift|return|local|deactivate|wait|:)(?:\s|$)'
    - '^(?:if|elif|case|for|while|until)\s|^(?:fi|done|esac|else|then|do|[{}()]|;;)$|^\[\[? |^test |^\S+\)$|^\w+=\S*$|^\w+ ?\(\) ?\{?$'
    - '^\S+ (?:-{1,2}version|version)$|codecov|coveralls|\bcoverage (?:xml|html|lcov|json|combine)\b|\bgo tool cover\b|^docker[ -]compose\b.* (?:down|logs|stop)\b|^(?:conda|micromamba) activate|ccache (?:-s|--show-stats)'
  examples: [cd web, coverage xml, 'if [ -f a ]', status=$?]
  counter-examples: [coverage report --fail-under=80, npm test]

setup-command:
  match:
    - '\b(?:pip3?|pipx|uv|poetry|pdm|pipenv|conda|mamba|npm|pnpm|yarn|bun|bundle|gem|composer|apt|apt-get|brew|dotnet|cargo|go|playwright|rustup|mix)\b.* (?:install|ci|sync|add|update|restore|fetch|download|venv|deps\.get)\b'
    - '^(?:yarn(?: --\S+)*$|curl |wget |git (?:clone|fetch|config|submodule) |docker[ -](?:compose .*up|pull|login)|python\S* -m venv|cmake (?!--build)|\./configure)'
  examples: [npm ci, 'python -m pip install -e .']

build-command:
  match: '\b(?:build|compile|assemble|migrate|generate)\b|^(?:make|ninja)(?: -\S+)*$'
  examples: [npm run build]

test-command:
  match: '(?i)test|spec\b|jest|mocha|\btox\b|\bnox\b|phpunit|cypress|karma|\bava\b|\be2e\b|\bverify\b'
  examples: [npm test, python -m pytest]

lint-command:
  match: '(?i)lint|\bruff\b|flake8|\bblack\b|isort|mypy|pyright|\btsc\b|type-?check|prettier|clippy|fmt\b|format|\bvet\b|rubocop|pre-commit|shellcheck|staticcheck|biome|checkstyle|spotless|phpstan|codespell'
  examples: [npm run lint, ruff check tests]

reporting-step:  # it only uploads, reports or tidies
  match:
    - '(?i)^(?:Post |Complete job|Stop containers)'
    - '(?i)^(?:\W*|Run )(?:upload|archive|save|store|cache|notify|report|annotate|comment|send|print|show|dump|summari[sz]e|clean ?up|tear ?down|stop)\b(?!.*(?:\band\b|&|\bthen\b).*\b(?:test|check|verify|build)\b)(?!.*\b(?:tests|checks?)$)'
    - '(?i)upload-artifact|actions/cache|codecov|coveralls|test-reporter|junit-report|^(?:(?:publish|generate|merge|combine|collect) )?(?:\w+ ){0,2}(?:test results?|reports?|summary)$|^(?:publish|generate|merge|combine|collect) coverage\b'
  examples: [Upload coverage, Run actions/upload-artifact@v4, Publish test results]
  counter-examples: [Integration tests, Upload and test the image, Cache tests, Check coverage]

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

only-prints:  # it does not fail, so the script's exit code is not its own
  match: '^(?:echo|printf|tee)(?:\s|$)|^exit(?: \$\?)?$'
  examples: [echo done, exit $?]
  counter-examples: [exit 1]

tests-failed:  # a runner and its exit code, which says that tests failed and no more. `failures` is their number
  match: '^(?:\S+ 1|cargo 101|nextest 100|ctest 8|bazel 3|(?:exunit|phpunit) 2|jasmine 3|catch2 42|(?:mocha|catch2|meson) failures)$'
  examples: [pytest 1, cargo 101, mocha failures]
  counter-examples: [pytest 2, pytest failures, go 137]

flags-variable:  # of the environment, from which a test runner takes more flags
  match: '^(?:GOFLAGS|PYTEST_ADDOPTS|MAVEN_ARGS|MOCHA_OPTIONS)$'
  examples: [GOFLAGS]
