"""Polynomial algorithms, each stating its precondition."""
