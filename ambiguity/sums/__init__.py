"""A state as a system of sums, and what decides one: PySAT, linear programs and parity."""
