"""Have a proof checked by others' code: by dratify, and by a checker of the user's."""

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


def dimacs_of(clauses: list[list[int]]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = (" ".join(map(str, [*clause, "0\n"])) for clause in clauses)
    return f"p cnf {variables} {len(clauses)}\n" + "".join(lines)


def _accepts(status: int, output: list[str], answer: str) -> bool:
    """A checker's verdict is a line that starts with `s`. Its exit status counts only if it
    prints nothing: drat-trim exits with 0 when it runs out of time or memory, and with 1 when it
    verifies a formula that needs no proof.
    """
    if not output:
        return status == 0
    verdicts = {line for line in output if line.startswith("s ")}
    accepting = {"s VERIFIED", f"s VERIFIED {answer}", f"s VERIFIED {answer}ISFIABLE"}
    return status >= 0 and bool(verdicts) and verdicts <= accepting


def ask_outside_checker(
    command: Sequence[str], checked: str, ending: str, proof: Path, answer: str = "UNSAT"
) -> None:
    """Run `command`, with paths for {formula} and {proof}, and refuse what it does not accept."""
    with tempfile.TemporaryDirectory() as folder:
        # It gets just the formula that was `checked`: in the certificate's own file, another
        # parser might take the end of a long comment for one more constraint.
        formula = Path(folder, proof.stem + ending)
        formula.write_text(checked, newline="\n")
        paths = {"{formula}": str(formula), "{proof}": str(proof.absolute())}
        words = [re.sub("{formula}|{proof}", lambda name: paths[name[0]], word) for word in command]
        try:
            run = subprocess.run(words, input=b"", capture_output=True, check=False)
        except OSError as error:
            raise Fault(f"cannot run {command[0]!r}: {error.strerror}") from None
    lines = (run.stderr + b"\n" + run.stdout).decode(errors="replace").splitlines()
    output = [line.strip() for line in lines if line.strip()]
    if not _accepts(run.returncode, output, answer):
        said = f"ended with {output[-1][:100]!r}" if output else "printed nothing"
        raise Fault(
            f"{command[0]!r} does not give the verdict `s VERIFIED` on {proof.name}: "
            f"it {said}, and its exit status was {run.returncode}"
        )
