findings:
- pattern: eslint.crash-reason
  message: 'Error: Cannot find module ''eslint-plugin-shop'''
not_run:
- the linting
