- pattern: erlang.error
  message: variable 'Rate' is unbound
  file: cart.erl
  file_line: 3
