"""Random boards, sweeps, the random process, hard families and their benchmark."""
