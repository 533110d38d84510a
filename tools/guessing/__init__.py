"""Fits the network that values positions for `advise`."""
