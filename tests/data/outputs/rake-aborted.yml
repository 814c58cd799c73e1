- pattern: null
  text: no prices
