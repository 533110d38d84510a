"""Count any state by joining tables in a contraction order."""
