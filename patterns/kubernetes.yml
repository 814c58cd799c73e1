# kubectl and Helm.
patterns:
  - id: kubectl.rejected
    title: 'Kubernetes refused: {message}'
    category: config
    rank: symptom
    match:
      - '^Error from server(?: \((?!NotFound|AlreadyExists)\w+\))?: (?P<message>.+)'
      - '^error: (?P<message>(?:error validating |error parsing |unable to recognize |resource mapping not found).+)'
      - '^(?P<message>The \w+ "[^"]+" is invalid: .+)'
    advice: Check the manifest with `kubectl apply --dry-run=server`, and the account's permissions.
    examples: ['The Service "cart" is invalid: spec.ports: Required value']

  - id: kubectl.not-ready
    title: ['{resource} did not become ready', The release did not become ready]
    category: timeout
    rank: symptom
    generic: true
    match:
      - '^(?:error: )?timed out waiting for the condition on (?P<resource>\S+)'
      - '^error: deployment "(?P<resource>[^"]+)" exceeded its progress deadline'
      - '^Error: (?:INSTALLATION|UPGRADE) FAILED: .*(?:timed out waiting for the condition|context deadline exceeded)'
    advice: Print the pods' events and logs when the step fails, to see why.
    examples: ['error: timed out waiting for the condition on pods/cart-0']

  - id: helm.failed
    title: ['Helm: {message} {detail}', 'Helm: {message}']
    category: config
    match:
      - '^Error: (?:INSTALLATION|UPGRADE) FAILED: (?P<message>.+)'
      - '^Error: (?P<message>(?:template: |(?:YAML )?parse error (?:at|on) |execution error at \().+)'
      - '^\[ERROR\] (?P<message>(?:templates/|Chart\.yaml|values\.yaml)\S*: .+)'
      - '^Error: (?P<message>\S+/templates/\S+:\d+:\d+)$'
    context: [{after: '^  +(?P<detail>\S.*)', all: true, within: 4, until: '^$|^\S'}]
    unless: 'timed out waiting for the condition|context deadline exceeded'
    advice: If the error is in the chart, render it locally with `helm template --debug`.
    examples: ['[ERROR] Chart.yaml: version is required']
