- pattern: network.server-error
  line: 8
  title: A server answered with an error
