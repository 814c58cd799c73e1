- pattern: network.server-error
  line: 5
  title: A server answered with an error
