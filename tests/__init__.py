"""Tests. `oracles` holds the plain routines that judge the clever ones."""
