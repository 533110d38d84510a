"""Check that a proof refutes a formula: by dratify, and by a checker of the user's too."""

import contextlib
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import dratify

from .files import Fault, text_of

# dratify's own engine in Rust is some 15 times faster, but is not built for every machine.
with contextlib.suppress(ImportError):
    import cdclkit_native

    dratify.register_native(cdclkit_native)


def check_proof(clauses: list[list[int]], proof: Path) -> None:
    """Refuse a proof unless unit propagation confirms each step (RUP), up to the empty clause.

    Each such step follows from the formula, whatever was deleted. A RAT step need not: dratify
    keeps a propagated literal after its reason is deleted, and would then accept the opposite.
    """
    formula = dratify.CNF()
    for clause in clauses:
        formula.add_dimacs(clause)
    try:
        result = dratify.check_proof(formula, text_of(proof), check_rat=False)
    except ValueError as error:
        raise Fault(f"the proof {proof.name} is malformed: {error}") from None
    if not result.ok:
        raise Fault(f"the proof {proof.name} is refused: {result.reason}")


def _accepts(status: int, output: list[str]) -> bool:
    """A checker's verdict is a line that starts with `s`. Its exit status counts only if it
    prints nothing: drat-trim exits with 0 when it runs out of time or memory, and with 1 when it
    verifies a formula that needs no proof.
    """
    if not output:
        return status == 0
    verdicts = {line for line in output if line.startswith("s ")}
    accepting = {"s VERIFIED", "s VERIFIED UNSAT", "s VERIFIED UNSATISFIABLE"}
    return status >= 0 and bool(verdicts) and verdicts <= accepting


def ask_outside_checker(command: Sequence[str], clauses: list[list[int]], proof: Path) -> None:
    """Run `command`, with paths for {formula} and {proof}, and refuse what it does not accept."""
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    with tempfile.TemporaryDirectory() as folder:
        # It gets just the clauses that were checked: in the certificate's own file, another
        # parser might take the end of a long comment for one more.
        formula = Path(folder, f"{proof.stem}.cnf")
        with formula.open("w", newline="\n") as file:
            file.write(f"p cnf {variables} {len(clauses)}\n")
            file.writelines(" ".join(map(str, [*clause, "0\n"])) for clause in clauses)
        paths = {"{formula}": str(formula), "{proof}": str(proof.absolute())}
        words = [re.sub("{formula}|{proof}", lambda name: paths[name[0]], word) for word in command]
        try:
            run = subprocess.run(words, input=b"", capture_output=True, check=False)
        except OSError as error:
            raise Fault(f"cannot run {command[0]!r}: {error.strerror}") from None
    lines = (run.stderr + b"\n" + run.stdout).decode(errors="replace").splitlines()
    output = [line.strip() for line in lines if line.strip()]
    if not _accepts(run.returncode, output):
        said = f"ended with {output[-1][:100]!r}" if output else "printed nothing"
        raise Fault(
            f"{command[0]!r} does not give the verdict `s VERIFIED` on {proof.name}: "
            f"it {said}, and its exit status was {run.returncode}"
        )
