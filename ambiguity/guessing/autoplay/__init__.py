"""Whole games by built-in players and users' bots."""
