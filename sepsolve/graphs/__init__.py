"""Graphs, their classes, and separation."""
