# Terraform and OpenTofu, and TFLint.
patterns:
  - id: terraform.error
    title: 'Terraform: {message}'
    category: config
    match: '^\s*│ Error: (?P<message>.+)'
    context:
      - {after: '^\s*│ +on (?P<file>\S+) line (?P<line>\d+)', within: 5, until: &end '╵'}
      - {after: '^\s*│ (?:  with |  +\d+: )?(?P<detail>\S.*)', all: true, within: 14, until: *end}
    advice: &advice 'Start at {file}. `terraform validate` or `terraform plan` shows the error locally.'
    examples:
      - log: "│ Error: Unsupported argument\n│\n│   on main.tf line 4, in resource \"shop_cart\" \"a\":"
        captures: {file: main.tf, line: 4}

  - id: terraform.plain-error
    title: 'Terraform: {message}'
    category: config
    match: '^  on (?P<file>\S+\.tf(?:vars)?) line (?P<line>\d+)(?P<block>, in .+)?:$'
    context:
      - {before: '^Error: (?P<message>.+)', within: 4, until: ['^Warning: ', ' \((?:terraform|aws|google|azurerm)_\w+\)$'], presence: required}
      - {after: '^ +\d+: (?P<source>.+)', within: 1}
    advice: *advice
    examples: ["Error: Unsupported argument\n\n  on main.tf line 4, in resource \"shop_cart\" \"a\":"]

  - id: terraform.unformatted
    title: '{file} is not formatted'
    category: lint
    match: '^--- old/(?P<file>\S+\.tf(?:vars)?)$'
    signature: '{file}'
    advice: Format the files, and commit the result.
    command: terraform fmt -recursive
    examples: ['--- old/main.tf']

  - id: tflint.issue
    title: '{rule}: {message}'
    category: lint
    match: '^(?:Error|Warning|Notice): (?:\[Fixable\] )?(?P<message>.+) \((?P<rule>(?:terraform|aws|google|azurerm)_\w+)\)$'
    context: [{after: '^  on (?P<file>\S+) line (?P<line>\d+)', within: 2, presence: required}]
    signature: '{rule} {message}'
    advice: Fix it, or put a `tflint-ignore` comment with the rule above the line.
    command: tflint --fix
    examples:
      - log: "Warning: `rate` variable has no type (terraform_typed_variables)\n\n  on main.tf line 1:"
        captures: {rule: terraform_typed_variables, file: main.tf}
