"""Long work in parts: processes, Dask and resume files."""
