import os

# The harness needs Linux or macOS.
if os.name != "posix":
    collect_ignore = ["test_bench.py", "test_capped.py", "test_children.py", "test_searchers.py"]
