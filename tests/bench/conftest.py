import os

# The harness needs Linux or macOS.
if os.name != "posix":
    collect_ignore = ["test_bench.py", "test_capped.py", "test_built_in.py", "test_searchers.py"]
