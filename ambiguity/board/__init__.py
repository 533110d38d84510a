"""States, layouts, neighbourhoods, and what every other layer needs."""
