"""This project beside its peers: `make bench`."""
