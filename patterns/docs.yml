# Builders of documentation, and link checkers.
patterns:
  - id: sphinx.warning
    title: 'Sphinx: {message}'
    category: docs
    match:
      - '^(?P<file>\S{1,400}\.(?:rst|md|txt|py|ipynb)|<unknown>|docstring of \S+?)(?::docstring of [^\s:]+)?:(?:(?P<line>\d+):|:)? (?:WARNING|ERROR|CRITICAL): (?P<message>.+)'
      - '^WARNING: (?P<message>(?:autodoc|\[?autosummary|html_static_path|error while formatting|failed to reach any of the inventories).*)'
    context:
      - after: '^build finished with problems|warnings treated as errors'
        within: 400
        presence: required
      - {after: '^Running Sphinx v', within: 400, until: '^build finished', presence: forbidden}
    advice: &strict Warnings fail this build. Build the docs locally, and fix each one.
    examples:
      - log: "docs/index.rst:4: WARNING: undefined label: 'tax'\nbuild finished with problems, 1 warning."
        captures: {file: docs/index.rst, line: 4}
    counter-examples: ["docs/index.rst:4: WARNING: undefined label: 'tax'\nbuild succeeded, 1 warning."]

  - id: sphinx.error
    title: 'Sphinx: {message}'
    category: docs
    match: '^(?:Warning, treated as error|(?:Extension|Configuration|Theme|Sphinx|Application) error(?: \([\w.]+\))?):$'
    context: [{after: '^(?:(?P<file>[^\s:]+):(?P<line>\d+): ?)?(?P<message>\S.*)', within: 2}]
    advice: Build the docs locally, and fix what it names.
    examples: ["Warning, treated as error:\ndocs/index.rst:4:undefined label: tax"]

  - id: mkdocs.warning
    title: 'MkDocs: {message}'
    category: docs
    match: '^WARNING +-  (?P<message>(?:Doc\w* file ''(?P<file>[^'']+)'')?.*)'
    context: [{after: '^Aborted with \d+ .*warnings', within: 400, presence: required}]
    advice: *strict
    command: mkdocs build --strict
    examples: ["WARNING -  Doc file 'index.md' contains a link 'tax.md'\n\nAborted with 1 warnings in strict mode!"]

  - id: mkdocs.error
    title: 'MkDocs: {message}'
    category: docs
    match: '^ERROR +-  (?P<message>(?:Config value|Error (?:reading|building) page|mkdocstrings).+)'
    advice: Build the docs locally, and fix what it names.
    command: mkdocs build
    examples: ["ERROR   -  Config value 'theme': Unrecognised theme name: 'shop'."]

  - id: jekyll.error
    title: 'Jekyll: {message}'
    category: docs
    match: '^\s*(?:Liquid Exception|Conversion error|Dependency Error): (?P<message>.+?)(?: in (?P<file>\S{1,400}\.\w+))?$'
    advice: Build the site locally, and fix what it names.
    command: bundle exec jekyll build
    examples: ["  Liquid Exception: Liquid syntax error (line 3): Unknown tag 'price' in index.md"]

  - id: hugo.error
    title: 'Hugo: {message}'
    category: docs
    match:
      - '^Error: [Ee]rror building site: (?!logged \d)(?:(?:\w+: )*"(?P<file>[^":]+):(?P<line>\d+):\d+": )?(?P<message>.+)'
      - '^ERROR .*?(?P<message>REF_NOT_FOUND: (?:Ref "[^"]*"(?=: "(?P<file>[^":]+):(?P<line>\d+):)|.+))'
    advice: Build the site locally, and fix what it names.
    command: hugo
    examples:
      - log: 'Error: error building site: process: "content/tax.md:3:1": failed to extract shortcode'
        captures: {file: content/tax.md, line: 3, message: failed to extract shortcode}
      - log: 'ERROR [en] REF_NOT_FOUND: Ref "vat.md": "content/tax.md:4:5": page not found'
        captures: {file: content/tax.md, line: 4}

  - id: docusaurus.broken-links
    title: Docusaurus found broken links
    category: docs
    match: 'Docusaurus found broken (?:links|anchors)!'
    context:
      - {after: '^\s+-> linking to (?P<link>\S+)', within: 100, all: true}
    unless: '\[WARNING\]'
    advice: Correct or remove the links listed.
    examples: ['Error: Docusaurus found broken links!']
    counter-examples: ['[WARNING] Docusaurus found broken anchors!']

  - id: doxygen.undocumented
    title: 'Doxygen: {message}'
    category: docs
    match: '^(?P<file>\S{1,400}):(?P<line>\d+): error: (?P<message>.*(?:is not documented|are not documented|of command @param is not found|unable to resolve (?:reference|link) to|found unknown command|warning treated as error, aborting now).*)'
    advice: Make the comment agree with the declaration.
    examples: ['src/tax.h:4: error: Member rate() (function) of class Tax is not documented.']

  - id: latex.error
    title: 'LaTeX: {message}'
    category: docs
    match:
      - '^! (?P<message>(?:LaTeX Error|Package \S+ Error|Class \S+ Error|Undefined control sequence|Missing \S+ inserted|Missing number|I can''t find file|File ended while|Too many \}|Misplaced |Extra alignment|Paragraph ended before|TeX capacity exceeded|Font \S+ ).*)'
      - '^(?P<file>\S{1,400}\.(?:tex|sty|cls)):(?P<line>\d+): (?P<message>(?:LaTeX Error|Package \S+ Error|Undefined control sequence|Missing \S+ inserted).*)'
    context: [{after: '^l\.(?P<line>\d+) (?P<source>.*)', within: 10}]
    advice: Fix the source at that line, or install the TeX package that it needs.
    examples: ["! LaTeX Error: File `prices.sty' not found.", './tax.tex:4: Undefined control sequence.']

  - id: links.broken
    title: The link {link} is broken
    category: docs
    match:
      - '^\s*\[✖\] (?P<link>\S+) → Status: (?P<status>\d+)'
      - '^\s*(?:✗ |\* )?(?:\[404\]|\[403\]|\[410\]|\[ERR\]|\[ERROR\]) <?(?P<link>(?:https?|file)://[^\s>]+)>?(?: \(at \S+\))? \| '
      - '^\(\s*(?P<file>\S{1,400}): line +(?P<line>\d+)\) broken +(?P<link>\S+)'
      - '^\s*\* +External link (?P<link>\S+) failed'
      - 'internally linking to (?P<link>[^\s,]+), which does not exist'
    signature: '{link}'
    advice: Correct or remove the link. If the site only refuses robots, add it to the checker's ignore list.
    examples:
      - '  [✖] https://example.com/tax → Status: 404'
      - '[404] https://example.com/tax | Not Found'
      - '(  index: line    4) broken    https://example.com/tax - 404 Client Error'

  - id: docs.summary
    title: The docs did not build
    category: docs
    rank: roll-up
    match:
      - '^build finished with problems'
      - '^Aborted with (?:\d+ .*warnings|a BuildError)'
      - '^! +(?:Emergency stop|==> Fatal error occurred)'
      - '^Latexmk: Errors, so I did not complete'
      - '^\s*ERROR: \d+ dead links? found'
      - 'HTML-Proofer found \d+ failure'
    examples: ['Aborted with 1 warnings in strict mode!']
