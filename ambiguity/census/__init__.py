"""The pattern search, the catalogue and the six-mine proof."""
