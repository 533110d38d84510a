"""The exact search for the click that wins most often."""
