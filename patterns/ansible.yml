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

  - id: ansible.retrying
    title: A task that the playbook will try again
    rank: noise
    match: '^\s*FAILED - RETRYING: '
    examples: ['FAILED - RETRYING: [shop]: Wait for the cart (4 retries left).']
