"""Long runs: work in parts, on any executor, with a record that survives a crash."""
