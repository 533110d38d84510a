"""Count narrow states by decision diagrams, incrementally."""
