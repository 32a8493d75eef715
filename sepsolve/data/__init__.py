"""From data to statements, fits and graphs."""
