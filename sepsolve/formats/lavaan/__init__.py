"""lavaan model syntax, as its function sem() reads it."""
