- pattern: helm.failed
  message: 'templates/: cart/templates/a.yaml:1:13'
