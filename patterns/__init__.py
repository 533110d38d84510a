"""The catalogue of minimal ambiguous patterns, shipped as `ambiguity._patterns`."""
