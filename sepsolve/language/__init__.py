"""The text language of graphs, problems and claims."""
