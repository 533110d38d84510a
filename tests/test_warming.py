import subprocess
import sys

# In a process of its own, since other tests load kernels too.
COLD_AFTER_WARMING = """
import gc, importlib, pathlib, ambiguity
from ambiguity import warm_up
from ambiguity.support.kernels import Kernel
warm_up()
root = pathlib.Path(ambiguity.__file__).parents[1]
for path in root.glob("ambiguity/**/*_kernel.py"):
    importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
kernels = [kernel for kernel in gc.get_objects() if type(kernel) is Kernel]
versions = [len(kernel.compiled().signatures) for kernel in kernels]
# Arrays of another shape can have another type, which would be compiled anew.
board = ambiguity.parse_state("HHHH/H2HH/HHH1", total=4)
ambiguity.odds(board, exact=True), ambiguity.advise(board), ambiguity.best_guess(board)
for kernel, before in zip(kernels, versions):
    print(kernel.__name__, "warm" if len(kernel.compiled().signatures) == before > 0 else "cold")
"""


def test_warming_up_loads_every_kernel_that_a_question_can_need():
    lines = subprocess.check_output([sys.executable, "-c", COLD_AFTER_WARMING], text=True)
    assert "settle_grid warm" in lines
    assert [line for line in lines.splitlines() if line.endswith("cold")] == []
