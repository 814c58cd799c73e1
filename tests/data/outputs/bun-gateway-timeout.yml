- pattern: network.server-error
  line: 4
  title: A server answered with an error
