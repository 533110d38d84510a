"""The methods of the fast engine, and the scheduler that shares the time among them."""
