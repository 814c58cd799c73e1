# What a file of the repository is for, and where its tests begin.
test-file:
  match:
    - '(?i)(?:^|/)(?:tests?|specs?|__tests__|e2e|cypress)/'
    - '(?i)(?:^|[/._-])(?:tests?|specs?|cy)(?:[._-][^/]*)?$|(?:^|/)conftest\.py$'
    - '(?:[a-z0-9](?:Tests?|Spec|IT|TestCase)|(?:^|/)Test[A-Z]\w*)(?:\.\w+)?$'
  examples: [tests/helpers.py, shop/test_cart.py, src/cart.spec.ts, tax_test.go, src/VatTest.java, VatTest]
  counter-examples: [src/latest.py, shop/attestation.py, src/inspect.js, Contest.java]

prose-file:
  match:
    - '(?i)\.(?:mdx?|markdown|rst|adoc)$'
    - '(?:^|/)(?:README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGELOG|ChangeLog|CHANGES|HISTORY|NEWS|CODEOWNERS)(?:\.txt)?$'
    - '^docs?/(?!.*(?:requirements|constraints|CMakeLists)).*\.txt$|(?:^|/)(?:changelog\.d|newsfragments)/\d[\w.-]*$'
  examples: [docs/use.md, NEWS, docs/notes.txt, changelog.d/12.bugfix]
  counter-examples: [requirements.txt, docs/requirements.txt]

lock-file:
  match: '(?:[.-]lock(?:\.json|\.yaml|b)?|go\.sum|npm-shrinkwrap\.json)$'
  examples: [web/package-lock.json, Cargo.lock]

source-file:  # which, unlike a manifest or a script, does not say what is installed
  match: '(?<!setup)(?<!build)\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|c|cc|cpp|h|hpp|cs|swift|css|html)$'
  examples: [shop/cart.py]
  counter-examples: [setup.py, package.json]

definition:  # a line that begins a function or a test
  match:
    - '^\s*(?:(?:@\w+(?:\([^)]*\))?|#?\[[\w:]+\])\s+)*(?:(?:pub|async|export|public|private|protected|internal|static|final|override|suspend)\s+)*(?:def|fn|fun|func|function|void|Task|sub)\s+(?:\([^)]*\) *)?(?P<name>`[^`]+`|\w+)'
    - '^\s*(?:it|test|specify|scenario)(?:\.\w+(?:\(.*\))?)*[ (]\s*(?P<quote>["''`])(?P<name>.+?)(?P=quote)'
    - '^\s*(?:TYPED_)?TEST(?:_[FP])?\(\w+, *(?P<name>\w+)\)'
  examples: ['    def test_rate(self):', "  it('adds tax', () => {", 'func TestRefund(t *testing.T) {', '@Test void rate() {']

test-call:  # a line that begins a test, though its title may be on a later line, in a variable, or left out
  match: '^\s*(?:it|test|specify|scenario)(?:\.\w+)*(?:[(`]| ?\{| do\b)'
  examples: ['it(', 'test.each([', 'it(title, () => {', 'it { is_expected.to eq(20) }']
  counter-examples: ['test = load()', 'items(3)']

test-definition:  # a line that begins a test
  match:
    - '^\s*(?:async )?def test|^func (?:Test|Example)\w*\(|^\s*(?:#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test|TestMethod)\b)'
    - '^\s*(?:it|test|specify|scenario)(?:\.\w+)*[ (]\s*["\x27`]|^\s*(?:TYPED_)?TEST(?:_[FP])?\(|\bfunction test\w|^\s*add_test\('
  examples: ['    def test_rate(self):', "  it('adds tax', () => {", '    #[test]']
  counter-examples: ['def rate():']

about-a-whole-file:  # though it gives a line, a formatter says this once however much is wrong
  match: '\bFile is not (?:properly formatted|`\w+`-ed)|\bImport block is un-sorted'
  examples: ['tax.go:3:1: File is not properly formatted (gofmt)']
