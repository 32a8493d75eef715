"""A module for each command. Each defines `command`."""
