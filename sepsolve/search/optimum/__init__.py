"""The graphs that break the least weight of soft lines. encodings/costs.md has the arguments."""
