"""The only importers of the solver libraries."""
