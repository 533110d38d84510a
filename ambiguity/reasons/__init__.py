"""Reasons that a person can follow: chains of small steps, and the names that players give them."""
