# Which commands are one plain call of a tool. Each regex is tried on the command's words, joined by single spaces.
# A command that is not listed here counts as unknown work, so a failure in it is never green by itself.
preparing-command:  # it may come before the call
  match:
    - '^(?:cd \S+|export(?: \w+(?:=.*)?)+|set(?: [-+][a-z]+| pipefail| errexit| nounset)+)$'
    - '^(?:source|\.) (?:\S*/)?(?![^\s/]*(?:test|check|lint|e2e))[^\s/]+(?: \S+)?$'
  examples: [cd api, export TZ=UTC, source .venv/bin/activate, source ci/common.sh, set -euo pipefail]
  counter-examples: [source ci/e2e.sh, source ci/test-env.sh, pip install .]

launcher:  # it starts the rest of the command, and passes on its exit code
  match:
    - '^(?:env )?\w+=\S* '
    - '^(?:uv run|uvx|pipx run)(?: (?:--(?:with|python|group|extra|package|project|directory|from|only-group|no-group|with-requirements|env-file|resolution)|-[pw]) \S+| (?!-m )-[\w-]+(?:=\S+)?)*(?: -m)? '
    - '^(?:poetry run|pipenv run|pixi run|pdm run|rye run|bundle exec|pnpm exec|yarn exec|npm exec|npx|bunx|cross-env|xvfb-run|nyc|c8|time|exec)(?: -[\w-]+(?:=\S+)?)* '
    - '^(?:\S*/)?(?:python[\d.]*|py|pypy3?)(?:\.exe)?(?: -[IbBuEsS]+| -[WX] ?\S+)* -m '
    - '^(?:\S*/)?coverage run(?: --(?:source|rcfile|omit|include) \S+| -[\w-]+(?:=\S+)?)*? -m '
    - '^(?:php(?: -d \S+)* (?=\S*vendor/bin/)|node(?: --\S+)* (?:\./)?node_modules/(?:jest/bin/(?=jest\.js)|\.bin/))'
    - '^timeout(?: -\S+)* \d\S* '
    - '^(?:\S*/)?(?:triagebot|\$\{?TRIAGEBOT\}?) gate(?: \S+)*? -- '
    - '^(?:\S*/)?(?:node_modules/\.bin|\.?venv/bin|\.venv/Scripts|vendor/bin)/'
  examples: [CI=1 pytest, uv run --locked pytest, npx jest, python -m pytest, .venv/bin/pytest, $TRIAGEBOT gate -- pytest]
  counter-examples: [python ci/check.py, docker run shop pytest]

test-runner:  # with no goal but its tests
  match:
    - '^(?:(?:\S*/)?bin/|\./)?(?P<name>pytest|py\.test|unittest|nose2|jest(?:\.js)?|vitest|_?mocha|ava|jasmine|gotestsum|ginkgo|ctest|phpunit|pest|prove|bats|busted)(?: |$)'
    - '^(?:bin/)?(?P<name>rspec|rails test)(?: |$)'
    - '^(?P<name>(?:go|bun|deno|dotnet|mix|swift|dart|flutter|meson|bazel|bazelisk|cabal|stack|playwright|react-scripts|ng|django-admin) test|karma start)(?: |$)'
    - '^(?:(?:\S*/)?python[\d.]* )?(?:\S*/)?(?P<name>manage\.py test)(?: |$)'
    - '^(?P<name>node)(?: -\S+| (?<=--import )\S+)* --test(?: |$)'
    - '^(?P<name>cargo)(?: \+\S+)? (?:test|nextest run)(?: |$)'
    - '^(?:\./)?(?P<name>mvnw?)(?=.* test(?: |$))(?: (?:clean|test|-(?:pl|f|s|P|T|-projects|-file|-settings) [^\s-]\S*|-\S+))+$'
    - '^(?:\./)?(?P<name>gradlew?)(?:\.bat)?(?: -\S+| clean)* (?:[\w:-]*:)?(?:test|\w+Test)(?: (?:--tests|-x) [^\s-]\S*| -\S+)*$'
    - '^(?P<name>sbt)(?: -\S+| \+\+\S+)* (?:\w+/)?test$'
  examples: [pytest -q, go test ./..., node --test, mvn -B clean test, './gradlew :core:test --tests VatTest', python manage.py test]
  counter-examples: [mvn verify, 'mvn test jacoco:check', ./gradlew check, ./gradlew test lint, make test, tox -e py, node test.js]

checker:  # a linter, a formatter's check or a type checker, which reports on every file before it fails
  match:
    - '^(?P<name>ruff|flake8|pylint|black|isort|mypy|pyright|eslint|prettier|stylelint|biome|rubocop|phpstan|phpcs|shellcheck|codespell|yamllint|markdownlint|actionlint|staticcheck|hadolint|oxlint|luacheck|pyrefly|ty)(?:@\S+)?(?: |$)'
    - '^(?P<name>(?:vue-)?tsc)(?!.* (?:-b|--build)(?: |$))(?: |$)'
    - '^(?P<name>golangci-lint run|go vet|cargo(?: \+\S+)? (?:clippy|fmt))(?: |$)'
  examples: [ruff check ., tsc --noEmit, cargo fmt --check]
  counter-examples: [tsc --build, pre-commit run]

package-script-call:  # one script of one package.json. An option before `--` may choose other packages
  match:
    - '^npm (?:-s |--silent )?(?:run(?:-script)? (?:-s |--silent )?(?P<name>\w[\w:.-]*)|test|t)(?: (?:-s|--silent|--if-present))?(?: -- .*| --)?$'
    - '^(?:(?:yarn|pnpm)(?: -s| --silent)?(?: run)?|bun run) (?!workspaces?\b|recursive\b|dlx\b)(?P<name>\w[\w:.-]*)(?!.* (?:-r|--recursive|--filter)\b)(?: .*)?$'
  examples: [npm test, 'npm run test:unit -- --ci', yarn test --ci]
  counter-examples: [npm test --workspaces, pnpm -r test, yarn workspaces run test]

tests-failed:  # a runner and its exit code, which says that tests failed and no more. `failures` is their number
  match: '^(?:\S+ 1|cargo 101|nextest 100|ctest 8|xctest 65|bazel 3|(?:exunit|phpunit) 2|jasmine 3|catch2 42|(?:mocha|catch2|meson) failures)$'
  examples: [pytest 1, cargo 101, mocha failures]
  counter-examples: [pytest 2, pytest failures, go 137]

reports-every-suite:  # its test report also shows a file that could not be loaded, which jest-junit's does not
  match: '^(?:py\.?test|mvnw?|gradlew?|gotestsum|dotnet test)$'
  examples: [pytest]
  counter-examples: [jest]

flags-variable:  # of the environment, from which a test runner takes more flags
  match: '^(?:GOFLAGS|PYTEST_ADDOPTS|MAVEN_ARGS|MOCHA_OPTIONS)$'
  examples: [GOFLAGS]

housekeeping-command:  # the folder that it runs in says nothing of where the failing tool ran
  match:
    - '^(?:echo|printf|export|set|unset|source|\.|ls|cat|pwd|mkdir|rm|cp|mv|tee|sleep|true|exit|trap|chmod|curl|wget|if|for|while|fi|done|\[\[?|\})(?: |$)|^\w+=\S*$'
    - '^(?!.* (?:run|exec|test)(?: |$)).*\b(?:pip3?|uv|poetry|npm|pnpm|yarn|bun|bundle|composer|apt-get|dotnet|cargo|go)\b.* (?:install|i|ci|sync|restore|fetch|download)\b'
  examples: [echo done, npm ci]
  counter-examples: [uv run --no-sync pytest]

reads-results:  # the script or the name of a step that looks at how other jobs ended. The runner has filled in `needs`
  match: '(?i)\b(?:needs|alls?-green|jobs?|success|failure|cancelled|skipped)\b|\.result\b|_RESULTS?\b'
  examples: ['jq --exit-status ''all(.result == "success")'' <<< "$NEEDS"', Run re-actors/alls-green@release/v1]
  counter-examples: [./dist/shop --selftest, Run coverallsapp/github-action@v2]

only-reports:  # one command of a summary job, without its quotes
  match:
    - '^(?:(?:if|elif|then|else|!) )*(?:echo|printf|exit|true|false|fi|then|else|set|test|\[\[?)(?: |$)'
    - '^\S+ (?:==?|!=) \S+(?: \]\])?$'  # the rest of a comparison, after `||` or `&&`
    - '^(?:(?:if|!) )*jq .*\.result\b'
  examples: [exit 1, 'if [[ true ]]', 'failure != success ]]', 'jq -e all(.result == "success") $NEEDS']
  counter-examples: [docker run shop smoke, jq -e .total coverage.json]
