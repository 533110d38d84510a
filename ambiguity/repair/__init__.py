"""The repair search: a local search that flips one cell and mends the clues around it."""
