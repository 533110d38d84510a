"""Checks certificates by plain means. It imports nothing else from the package.

For a verdict, read verdicts and cutting_planes. For a count of patterns, read in this order: grids,
files, wording, conditions, listing, reasons, proofs, check.
docs/theory.md has the proofs that it relies on, and docs/certificates.md describes the files.
"""
