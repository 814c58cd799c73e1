- pattern: helm.failed
  message: cart/templates/a.yaml:1:13
