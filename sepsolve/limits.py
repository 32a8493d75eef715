"""Sizes past which input is refused. Each lies well above real use."""

GRAPH_VARIABLES = 200_000
SOLVER_VARIABLES = 5_000
FILE_BYTES = 100_000_000
LINE_CHARACTERS = 5_000_000
NESTING = 100
