# A monorepo in which everything fails, and in which most file names occur twice.
# Each job has its working directory (`in`), its script, and the first finding's `path` and `command`.
# scripts/check_commands.py runs them with the real tools, and writes the logs beside this file.
jobs:
  pytest-in-service:
    in: services/api
    run: python -m pytest
    path: services/api/tests/test_cart.py
    command: (cd services/api && python -m pytest 'tests/test_cart.py::test_total[DE]')
  pytest-from-root:
    run: pytest services/billing
    path: services/billing/tests/test_cart.py
    command: pytest services/billing/tests/test_cart.py::TestCart::test_empty
  pytest-quiet:
    run: |
      (cd services/api && echo ready)
      cd services/billing
      pytest -q
    path: services/billing/tests/test_cart.py
    command: (cd services/billing && pytest tests/test_cart.py::TestCart::test_empty)
  pytest-no-summary:
    in: services/billing
    run: pytest -rN
    path: services/billing/tests/test_cart.py
    command: (cd services/billing && pytest tests/test_cart.py)
  pytest-no-clue:
    in: services/billing
    run: pytest -q
    path: null
    command: null
  go-test:
    in: go/stock
    run: go test -tags slow ./...
    path: go/stock/count/count_test.go
    command: (cd go/stock && go test example.com/stock/count -run '^TestCount/two_boxes$' -tags slow)
  go-build:
    in: go/till
    run: go test ./...
    path: go/till/drawer/drawer.go
    command: (cd go/till && go vet ./...)
  cargo-test:
    in: rust
    run: cargo test --workspace --exclude broken --features vat/books
    path: rust/crates/vat/tests/rates.rs
    command: (cd rust && cargo test -p vat --test rates books --features vat/books)
  cargo-build:
    in: rust
    run: cargo build -p broken
    path: rust/crates/broken/src/lib.rs
    command: (cd rust && cargo check --all-targets -p broken)
  jest-in-package:
    in: js/packages/web
    run: npm test
    path: js/packages/web/src/cart.test.js
    command: (cd js/packages/web && npx jest --runTestsByPath src/cart.test.js -t 'adds tax \(19%\)' --config unit.json)
  jest-workspace:
    run: cd js && npm test -w @shop/web
    path: js/packages/web/src/cart.test.js
    command: (cd js/packages/web && npx jest --runTestsByPath src/cart.test.js -t 'adds tax \(19%\)' --config unit.json)
  jest-by-yarn:
    in: js
    run: yarn workspace @shop/web test
    path: js/packages/web/src/cart.test.js
    command: (cd js/packages/web && npx jest --runTestsByPath src/cart.test.js -t 'adds tax \(19%\)' --config unit.json)
  mocha-by-pnpm:
    in: js
    run: pnpm -r --no-bail test
    path: js/packages/mail/checks/send.js
    command: (cd js/packages/mail && npx mocha -f 'has a subject' 'checks/**/*.js')
  nextest:
    in: rust
    run: cargo nextest run -p vat --all-features
    path: rust/crates/vat/tests/rates.rs
    command: (cd rust && cargo nextest run books -p vat --all-features)
  mypy:
    in: services/api
    run: mypy --strict api/tax.py
    path: services/api/api/tax.py
    command: (cd services/api && mypy api/tax.py --strict)
  vitest:
    in: js/packages/admin
    run: npx vitest run
    path: js/packages/admin/src/cart.test.js
    command: (cd js/packages/admin && npx vitest run src/cart.test.js -t 'is empty')
  mocha:
    run: npm --prefix js/packages/mail test
    path: js/packages/mail/checks/send.js
    command: (cd js/packages/mail && npx mocha -f 'has a subject' 'checks/**/*.js')
  maven:
    in: java
    run: mvn -B test
    path: java/cart/src/test/java/shop/CartTest.java
    command: (cd java && mvn test '-Dtest=shop.CartTest#total' -pl :shop-cart -am -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false)
  gradle:
    in: java
    run: gradle test
    path: java/cart/src/test/java/shop/CartTest.java
    command: (cd java && gradle :cart:test --tests CartTest.total)

files:
  .gitignore: "node_modules\ntarget\nbuild\n.gradle\n__pycache__\n.pytest_cache\n"
  services/api/pyproject.toml: "[tool.pytest.ini_options]\n"
  services/api/api/tax.py: |
    def rate(country):
        return {"DE": 19}[country.lower()]
  services/api/tests/test_cart.py: |
    import pytest
    from api.tax import rate

    @pytest.mark.parametrize("country", ["DE"])
    def test_total(country):
        assert rate(country) == 19
  services/billing/pyproject.toml: "[tool.pytest.ini_options]\n"
  services/billing/tests/test_cart.py: |
    class TestCart:
        def test_empty(self):
            assert sum([]) == 1

  go/stock/go.mod: "module example.com/stock\n\ngo 1.19\n"
  go/stock/count/count_test.go: |
    //go:build slow

    package count

    import "testing"

    func TestCount(t *testing.T) {
    	t.Run("two boxes", func(t *testing.T) { t.Errorf("got 3, want 2") })
    }
  go/till/go.mod: "module example.com/till\n\ngo 1.19\n"
  go/till/coins/count_test.go: "package coins\n"
  go/till/drawer/drawer.go: "package drawer\n\nvar Total = missing\n"

  rust/Cargo.toml: |
    [package]
    name = "shop"
    version = "0.1.0"
    [workspace]
    members = ["crates/*"]
  rust/src/lib.rs: ""
  rust/crates/vat/Cargo.toml: |
    [package]
    name = "vat"
    version = "0.1.0"
    [features]
    books = []
  rust/crates/vat/src/lib.rs: ""
  rust/crates/vat/tests/rates.rs: |
    #[cfg(feature = "books")]
    #[test]
    fn books() { assert_eq!(19, 7); }
  rust/crates/broken/Cargo.toml: |
    [package]
    name = "broken"
    version = "0.1.0"
  rust/crates/broken/src/lib.rs: "pub fn total() -> u32 { missing }\n"

  js/package.json: '{"private": true, "workspaces": ["packages/*"]}'
  js/pnpm-workspace.yaml: 'packages: [packages/*]'
  js/packages/web/package.json: '{"name": "@shop/web", "version": "1.0.0", "scripts": {"test": "jest --config unit.json"}}'
  js/packages/web/unit.json: '{"globals": {"RATE": 18}}'
  js/packages/web/src/cart.test.js: |
    describe('cart', () => {
      test('adds tax (19%)', () => { expect(RATE).toBe(19); });
    });
  js/packages/admin/package.json: '{"name": "@shop/admin", "version": "1.0.0", "type": "module"}'
  js/packages/admin/src/cart.test.js: |
    import { expect, test } from 'vitest';
    test('is empty', () => { expect([1]).toEqual([]); });
  js/packages/mail/package.json: |
    {"name": "@shop/mail", "version": "1.0.0", "scripts": {"test": "mocha -R spec 'checks/**/*.js'"}}
  js/packages/mail/checks/send.js: |
    describe('mail', () => {
      it('has a subject', () => { require('assert').ok('', 'no subject'); });
    });

  java/pom.xml: |
    <project><modelVersion>4.0.0</modelVersion>
      <groupId>shop</groupId><artifactId>shop</artifactId><version>1.0</version><packaging>pom</packaging>
      <modules><module>core</module><module>cart</module></modules>
      <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
      <dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.11.4</version><scope>test</scope></dependency></dependencies>
      <build><plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
        <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>
          <dependencies><dependency><groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>4.1.0</version></dependency></dependencies>
        </plugin>
      </plugins></build>
    </project>
  java/core/pom.xml: |
    <project><modelVersion>4.0.0</modelVersion><artifactId>shop-core</artifactId>
      <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1.0</version></parent>
    </project>
  java/cart/pom.xml: |
    <project><modelVersion>4.0.0</modelVersion><artifactId>shop-cart</artifactId>
      <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1.0</version></parent>
      <dependencies><dependency><groupId>shop</groupId><artifactId>shop-core</artifactId><version>1.0</version></dependency></dependencies>
    </project>
  java/settings.gradle: "include 'core', 'cart'\n"
  java/build.gradle: |
    subprojects {
      apply plugin: 'java'
      dependencies { testImplementation fileTree('/usr/share/java') { include 'junit-jupiter-*', 'junit-platform-*', 'opentest4j*', 'apiguardian*', 'open-test*' } }
      test { useJUnitPlatform() }
    }
  java/core/src/main/java/shop/Rates.java: "package shop;\nclass Rates {}\n"
  java/core/src/test/java/shop/CartTest.java: |
    package shop;
    class CartTest { @org.junit.jupiter.api.Test void rounds() {} }
  java/cart/src/test/java/shop/CartTest.java: |
    package shop;
    class CartTest {
      @org.junit.jupiter.api.Test void total() { org.junit.jupiter.api.Assertions.assertEquals(100, 90); }
    }
