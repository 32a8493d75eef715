"""Pictures: a scene says what to show, and Graphviz places and paints it."""
