- pattern: rake.aborted
  message: no prices
