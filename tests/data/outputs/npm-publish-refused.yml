- pattern: npm.publish-refused
  line: 17
  title: 'The registry refused the package: `404 Not Found - PUT https://registry.example.com/shop`'
