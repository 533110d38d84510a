"""Verdicts, regions, explanations and counting."""
