- pattern: pyrefly.error
  line: 2
  title: 'Pyrefly in `tax.py`: `Object of class ''int'' has no attribute ''digest''`'
