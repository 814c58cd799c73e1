- pattern: network.server-error
  line: 1
  title: A server answered with an error
