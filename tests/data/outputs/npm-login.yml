- pattern: npm.not-logged-in
  line: 16
  title: The job is not logged in to the package registry
