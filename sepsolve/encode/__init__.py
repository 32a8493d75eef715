"""Formulas to clauses. Nothing here solves."""
