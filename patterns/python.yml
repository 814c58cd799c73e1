# Exceptions are symptoms, since programs also log those that they survive.
patterns:
  - id: python.exception
    title: ['{exception}: {message}', '{exception} was raised']
    category: exception
    rank: symptom
    match:
      - '^\s*(?:\| )?(?P<exception>[\w.]{0,200}(?:Error|Exception))(?:: (?P<message>.*)|:?$)'
      - '^\s*(?P<exception>[\w.]{0,200}(?:(?:Warning|NotFound|NotExist|Failed|Timeout|Expired|Denied|Configured|Conflict|Invalid|StopIteration|\.error)\w*|Failure(?:[A-Z_]\w*)?))(?:: (?P<message>.*)|$)'
      - '^\s*(?P<exception>\w[\w.]*\.(?:exceptions|errors)\.\w+)(?:: (?P<message>.*)|$)'
    unless: &wrappers
      - '^\s*(?:[\w.]+\.)?CalledProcessError: Command .*(?:returned non-zero exit status|died with)'
      - '^\s*RuntimeError: Error (?:building extension|compiling objects for extension)'
    context:
      # The project's own last frame is the place. Only a traceback with none has a library's.
      - &own-frame
        before: '^[\s|]+File "(?![^"]*(?:-packages|[/\\]lib(?:64)?[/\\]python|[/\\]Lib[/\\]|/bin/[^/".]+"|\.px[di]"|\.pyx"))(?P<file>[^"<]+)", line (?P<line>\d+)(?:, in (?P<function>\S+))?'
        within: 200
        until: '^\S|^[\s|+]*(?:$|(?:Exception Group )?Traceback )'
        shared: true
      - &frame
        before: '^[\s|]+File "(?P<file>[^"]+)", line (?P<line>\d+)'
        within: 8
        presence: required
      - before: '^\s*(?:Exception ignored|--- Logging error ---)'
        within: 30
        until: '^\s*[\w.]*(?:Error|Exception)(?::|$)'
        presence: forbidden
      # The same error may come from several places.
      - {before: '^    (?P<statement>[^\s^~].*)', within: 3, until: '^\s+File "'}
    advice: 'Start at {function}, the last frame of the traceback that is in your own code.'
    examples:
      - log: "  File \"shop/cart.py\", line 9, in total\n    return prices[sku]\nKeyError: 'tea'"
        captures: {exception: KeyError, file: shop/cart.py, line: 9}
      - log: "  File \"shop/cart.py\", line 9, in load\n    loads(text)\n  File \"/usr/lib/python3.12/json/decoder.py\", line 355, in raw_decode\nValueError: no JSON"
        captures: {file: shop/cart.py, line: 9}
      - log: "  File \"shop/cart.py\", line 9, in load\nTraceback (most recent call last):\n  File \"/v/site-packages/till.py\", line 3, in ring\nValueError: no till"
        captures: {file: /v/site-packages/till.py, line: 3}
      - "  File \"shop/cart.py\", line 9, in load\nshop.models.DoesNotExist: Cart matching query does not exist."
      - "  File \"shop/cart.py\", line 9, in load\npsycopg2.errors.UndefinedTable: relation \"cart\" does not exist"
    counter-examples:
      - "Exception ignored in: <function Cart.__del__>\n  File \"cart.py\", line 9, in __del__\nTypeError: closed"

  - id: python.exception-explained-below
    title: '{exception}: {detail}'
    category: exception
    rank: symptom
    match: '^(?!RuntimeError: Error building)(?=(?P<exception>[\w.]+))[\w.]*(?:Error:|Exception:)(?: .*:)?$'
    context:
      - *own-frame
      - *frame
      - {after: '^\s*(?P<detail>\S.*)', within: 4, until: '^(?:$|Traceback |Process completed)', all: true, presence: required}
    advice: 'Start at {function}, the last frame of the traceback that is in your own code.'
    examples:
      - log: "  File \"shop/cart.py\", line 9, in load\nRuntimeError: The cart is invalid:\n  tea has no price"
        captures: {detail: tea has no price}

  - id: python.wrapped-command
    title: A command that Python ran failed
    category: build
    rank: roll-up
    match: *wrappers
    examples:
      - "subprocess.CalledProcessError: Command '['make']' returned non-zero exit status 2."
      - "RuntimeError: Error building extension 'prices'"

  - id: python.missing-module
    title: Python cannot find the module {name}
    category: dependency
    rank: symptom
    match:
      - '^\s*(?:ModuleNotFoundError|ImportError): No module named ''?(?P<name>[\w.]+)'
      - '^\S*python[\d.]*(?:\.exe)?: No module named ''?(?P<name>[\w.]+)'
    context: [*own-frame, {<<: *frame, presence: optional}]
    signature: '{name}'
    advice: Add it to the dependencies that this job installs, or correct the import.
    examples:
      - {log: "ModuleNotFoundError: No module named 'shop.rates'", captures: {name: shop.rates}}
      - '/usr/bin/python3: No module named pytest'

  - id: python.missing-name
    title: ['{name} is not in {owner}', 'Python cannot find the name {name}']
    category: exception
    rank: symptom
    match:
      - '^\s*ImportError: cannot import name ''?(?P<name>\w+)''?(?: from ''(?P<owner>[\w.]+)'')?'
      - '^\s*NameError: (?:global )?name ''(?P<name>\w+)'' is not defined'
      - '^\s*AttributeError: module ''(?P<owner>[\w.]+)'' has no attribute ''(?P<name>\w+)'''
    context: [*own-frame, {<<: *frame, presence: optional}]
    signature: '{owner} {name}'
    advice: Check whether it was renamed or removed, here or in a new release of a dependency.
    examples:
      - {log: "ImportError: cannot import name 'rate' from 'shop.tax' (shop/tax.py)", captures: {name: rate, owner: shop.tax}}
      - "NameError: name 'rate' is not defined"
      - "AttributeError: module 'shop' has no attribute 'rate'"

  - id: python.syntax-error
    title: 'Python cannot parse {file}: {message}'
    category: compile
    rank: symptom
    match: '^\s*(?:SyntaxError: |IndentationError: |TabError: )(?P<message>.+)'
    context:
      - {<<: *frame, within: 4}
      - {before: '^    \s*(?P<source>[^\s^~].*)', within: 2}
    advice: Fix the syntax, and check that this job's version of Python supports it.
    examples:
      - log: "  File \"tax.py\", line 1\n    def rate(:\n             ^\nSyntaxError: invalid syntax"
        captures: {file: tax.py, line: 1}

  - id: python.missing-script
    title: Python cannot open {name}
    category: config
    match: '^\S+: can''t open file ''(?P<name>[^'']+)'': \[Errno 2\]'
    advice: Check the path, and the step's working directory.
    examples: ["python: can't open file 'build.py': [Errno 2] No such file or directory"]

  - id: python.usage
    title: '{program} refused its arguments: {message}'
    category: config
    rank: symptom
    match: '^(?P<program>[\w. -]+): error: (?P<message>(?:unrecognized arguments|the following arguments are required|argument \S+|no such option): .+)'
    advice: Compare the command with the `--help` of the version that the job installs.
    examples: ['stocktake.py: error: unrecognized arguments: --fast']

  - id: python.traceback
    title: Python raised an exception
    category: exception
    rank: roll-up
    match:
      - '^\s*Traceback \(most recent call last\):$'
      - '^\s*(?:During handling of the above exception, another|The above exception was the direct cause of)'
    examples: ['Traceback (most recent call last):', 'During handling of the above exception, another exception occurred:']

  - id: python.raise-statement
    title: A line of source in a traceback
    rank: noise
    match: '^>?\s+raise [\w.]+(?:\(|$| from )'
    examples: ['    raise OSError("No space left on device")']
