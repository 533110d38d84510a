"""The rules, perfect play, the best guess and generation."""
