"""Formulas about graphs, and problems made of them."""
