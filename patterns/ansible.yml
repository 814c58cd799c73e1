patterns:
  - id: ansible.task-failed
    title: ['The task {task} failed: {message}', 'An Ansible task failed: {message}']
    category: build
    match:
      - '^\s*fatal: \[[^\]]+\]: (?:FAILED|UNREACHABLE)! => (?:.*"msg": "(?P<message>(?:[^"\\]|\\.)+)"|(?P<message>.+))'
      - '^\s*failed: \[[^\]]+\] \(item=.*?\) => (?:.*"msg": "(?P<message>(?:[^"\\]|\\.)+)"|(?P<message>.+))'
    context:
      - {after: '^\s*\.\.\.ignoring$', within: 100, until: '^\s*(?:TASK|PLAY|RUNNING HANDLER) ', presence: forbidden}
      - {before: '^\s*(?:TASK|RUNNING HANDLER) \[(?P<task>.+)\]', within: 100}
      - {after: '^\s+"?(?:msg|stderr)"?: (?P<detail>.+)', all: true, within: 40, until: '^\S'}
    advice: Run the playbook with `-vvv` to see the module's whole result.
    examples:
      - log: "TASK [Copy prices] ****\nfatal: [shop]: FAILED! => {\"changed\": false, \"msg\": \"Source prices.csv not found\"}"
        captures: {task: Copy prices, message: Source prices.csv not found}
    counter-examples: ["fatal: [shop]: FAILED! => {\"msg\": \"no\"}\n...ignoring"]

  - id: ansible.bad-playbook
    title: 'Ansible cannot start: {message}'
    category: config
    match: "^ERROR! (?P<message>(?:couldn't resolve module|the (?:role|playbook)|conflicting action|no module/action|Syntax Error|We were unable to read|'\\w+' is not a valid attribute).*)"
    context: [{after: "^The error appears to be in '(?P<file>[^']+)': line (?P<line>\\d+)"}]
    advice: Run `ansible-playbook --syntax-check`, and install the roles and collections that it needs.
    examples: ["ERROR! the role 'cart' was not found in /shop/roles"]

  - id: ansible-lint.violation
    title: '{rule}: {message}'
    category: lint
    match: '^(?P<file>[^\s:]+(?:\.yml|\.yaml)):(?P<line>\d+)(?::(?P<column>\d+))?(?: (?P<detail>.+))?$'
    context:
      - {before: '^(?P<rule>[a-z][a-z-]+(?:\[[\w-]+\])?): (?!.*\(warning\)$)(?P<message>.+)', within: 1, presence: required}
      - {after: '^# Rule Violation Summary|^ +Rule Violation Summary|^Failed: \d+ failure', within: 400, presence: required, shared: true}
    signature: '{rule} {message} {detail}'
    advice: Fix it by hand if `--fix` cannot, or mark the line with `# noqa` and the rule.
    command: ansible-lint --fix {file}
    examples:
      - log: "name[missing]: All tasks should be named.\nshop.yml:4 Task/Handler: shell ls\n\n# Rule Violation Summary"
        captures: {rule: 'name[missing]', file: shop.yml, line: 4}

  - id: ansible-lint.summary
    title: ansible-lint found problems
    category: lint
    rank: roll-up
    match: ['^Failed: \d+ failure\(s\), \d+ warning\(s\) (?:in|on) ', '^WARNING +Listing \d+ violation\(s\) that are fatal']
    examples: ['Failed: 5 failure(s), 0 warning(s) in 1 files processed of 1 encountered.', 'WARNING  Listing 5 violation(s) that are fatal']

  - id: ansible.retrying
    title: A task that the playbook will try again
    rank: noise
    match: '^\s*FAILED - RETRYING: '
    examples: ['FAILED - RETRYING: [shop]: Wait for the cart (4 retries left).']
