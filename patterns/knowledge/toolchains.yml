# Where each family of tools runs, and how it is called. The first that matches a finding's command, or else its file, applies.
#   manifests  files that mark a folder that it can run in; with `outermost`, the highest of them above a file counts
#   notes      the patterns whose `directory`, `module` and `target` captures speak of it, by the start of their ids
#   calls      a command of the script that starts it
#   launcher   how that command spells the program. It replaces the first word of a suggested command
#   keeps      that command's options without which the failure may not show
#   bare-names it prints a file's name without its folder
#   needs-call other runners print the same, so a command is suggested only if the script names this one
#   unless     with this in the script's command, the tool cannot be started by itself
pytest-toolchain:
  match: '^pytest '
  manifests: &python [pyproject.toml, setup.py, setup.cfg, pytest.ini, tox.ini]
  notes: [pytest]
  calls: '\bpy\.?test\b(?!-)'
  launcher: '(?:(?:PYTHONPATH|DJANGO_SETTINGS_MODULE)=[\w./:]+ )*(?:(?:uv|poetry|pdm|pipenv|hatch) run )?(?:python3? -m )?pytest(?!\S)'
  keeps: '(?:-c|-W|--ds|--import-mode)[ =][\w./:]+|--doctest-modules'
  examples: [pytest tests/test_cart.py]

mypy-toolchain:
  match: '^mypy '
  manifests: *python
  calls: '\bmypy\b'
  keeps: '--strict|--ignore-missing-imports|--(?:config-file|python-version)[ =][\w./]+'
  examples: [mypy cart.py]

python-toolchain:
  match: ['^(?:python|pyright|ruff|black|isort|pylint|uv) ', '\.pyi?$']
  manifests: *python
  calls: '\b(?:python3?|mypy|pyright|ruff|black|isort|pylint|flake8)\b'
  examples: [ruff check, cart.py]

go-test-toolchain:
  match: '^go test '
  manifests: [go.mod]
  calls: '\bgo (?:-C \S+ )?test\b|\bgotestsum\b'
  keeps: '--?tags[ =](?:[\w,.]+|"[\w,. ]+"|''[\w,. ]+'')|-race|-short'
  bare-names: true
  examples: [go test ./...]

go-toolchain:
  match: ['^(?:go|gofmt|golangci-lint) ', '\.go$']
  manifests: [go.mod]
  calls: '\b(?:go|gofmt|gotestsum|golangci-lint) '
  bare-names: true
  examples: [go mod tidy, cart.go]

cargo-build-toolchain:
  match: '^cargo (?:test|nextest|check|clippy)\b'
  manifests: [Cargo.toml]
  notes: [cargo]
  calls: '\bcargo (?:\+\S+ )?(?:test|nextest|check|clippy|build|llvm-cov)\b'
  keeps: '--(?:all-features|no-default-features|release)|(?:--features|-F)[ =](?:[\w,/-]+|"[\w,/ -]+"|''[\w,/ -]+'')'
  examples: [cargo test vat]

cargo-toolchain:
  match: ['^cargo ', '\.rs$']
  manifests: [Cargo.toml]
  notes: [cargo]
  calls: '\bcargo '
  examples: [cargo fmt, src/lib.rs]

jest-toolchain:
  match: '^npx jest\b'
  manifests: [package.json]
  notes: [npm]
  calls: '\b(?:jest|(?:react-scripts|craco) test)\b'
  unless: 'react-scripts|craco'
  keeps: &config '(?:-c|--config)[ =][\w./-]+'
  examples: [npx jest]

vitest-toolchain:
  match: '^npx vitest\b'
  manifests: [package.json]
  notes: [npm, vitest]
  calls: '\bvitest\b'
  keeps: *config
  examples: [npx vitest run]

mocha-toolchain:
  match: '^npx mocha\b'
  manifests: [package.json]
  notes: [npm]
  calls: '\b_?mocha\b(?!-)'
  needs-call: true
  # Mocha's report does not say which file a test is in, so the script's files are kept too.
  keeps: '(?:-r|--require|--config|--import|--loader|-u|--ui|--file|--extension|-t|--timeout)[ =][\w@./,-]+|--recursive|--exit|(?<!-R )(?<!--reporter )(?<!--exclude )(?<!--ignore )["'']?(?!-|\S*node_modules/)(?:[\w.*{},-]*[/*][\w./*{},-]*|[\w.-]+\.[cm]?[jt]sx?|tests?|spec)["'']?'
  examples: [npx mocha]

tsc-toolchain:
  match: '^npx tsc\b'
  manifests: [package.json]
  notes: [npm]
  calls: '\b(?:tsc|tsgo)\b'
  keeps: '(?:-p|--project)[ =][\w./-]+'
  examples: [npx tsc --noEmit]

node-toolchain:
  match: ['^(?:npx|npm|node) ', '\.(?:[cm]?[jt]sx?|vue|svelte)$']
  manifests: [package.json]
  notes: [npm, vitest]
  calls: '\b(?:npx|node|tsc|eslint)\b'
  examples: [npx eslint ., cart.ts]

maven-toolchain:
  match: '^mvn '
  manifests: [pom.xml]
  outermost: true
  notes: [maven]
  calls: '\bmvnw?\b'
  launcher: '\./mvnw'
  keeps: '-P ?[\w,.-]+'
  bare-names: true
  examples: [mvn test]

gradle-toolchain:
  match: '^\./gradlew '
  manifests: [settings.gradle, settings.gradle.kts, gradlew]
  notes: [gradle]
  calls: '\bgradlew?\b'
  launcher: 'gradle(?!\S)'
  bare-names: true
  examples: [./gradlew test]

jvm-toolchain:
  match: '\.(?:java|kt|scala|groovy)$'
  notes: [maven, gradle]
  bare-names: true
  examples: [Cart.java]

ruby-toolchain:
  match: '^bundle '
  manifests: [Gemfile]
  calls: '\b(?:bundle exec|rspec|rubocop)\b'
  examples: [bundle exec rspec]

php-toolchain:
  match: '^vendor/bin/'
  manifests: [composer.json]
  calls: '\bvendor/bin/'
  examples: [vendor/bin/phpunit]

elixir-toolchain:
  match: '^mix '
  manifests: [mix.exs]
  calls: '\bmix '
  examples: [mix test]

directory-option:  # it makes a command run in another folder
  match:
    - '\b(?:npm|pnpm|yarn|bun|uv|poetry)\b.*? (?:--prefix|--cwd|--dir|--directory|-C)[ =](?P<directory>\S+)'
    - '\b(?:go|make)\b.*? -C (?P<directory>\S+)'
    - '\bcargo\b.*? --manifest-path[ =](?P<directory>\S+)/Cargo\.toml'
    - '\bmvnw?\b.*? (?:-f|--file)[ =](?!pom\.xml)(?P<directory>\S+?)(?:/[\w.-]+\.xml)?(?!\S)'
    - '\bgradlew?\b.*? (?:-p|--project-dir)[ =](?P<directory>\S+)'
  examples: [npm --prefix web test, mvn -f java/pom.xml test]

module-option:  # it chooses one package of a workspace, by its name
  match: '^(?:yarn workspace|npm\b.*? (?:-w|--workspace)|pnpm\b.*? (?:-F|--filter)|cargo\b.*? (?:-p|--package))[ =](?P<module>@?\w[\w./-]*)(?!\S)'
  examples: [yarn workspace @shop/web test, cargo nextest run -p vat, npm test -w web, pnpm --filter web test]
  counter-examples: [cargo test --workspace vat, pytest -p xdist]

package-script:  # it runs a script of the package in the working directory, and of no other
  match: '^(?:npm|pnpm|yarn|bun)\b(?!.* (?:-w|-ws|-r|-F|--workspaces?|--filter|--recursive|workspaces?)\b)'
  examples: [npm test]
  counter-examples: [npm test -w web, yarn workspace web test]
