"""`ambiguity verify`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

from typer import Option

from ambiguity.census.verification import MAX_BOX, PROVEN_BOX, verify
from ambiguity.cli import options as o
from ambiguity.cli.output import NO_ANSWER, note_certificate, progress_bar, say, say_json, say_table
from ambiguity.reports.verification import verification_json, verification_lines
from ambiguity.support.errors import InputError

_USAGE = "'program {formula} {proof}'"


def _words_of(checker: str) -> list[str]:
    try:
        words = shlex.split(checker)
    except ValueError as error:
        raise InputError(f"cannot split the checker's command {checker!r}: {error}") from None
    if not all(any(name in word for word in words[1:]) for name in ("{formula}", "{proof}")):
        raise InputError(f"a checker is written {_USAGE}, not {checker!r}")
    if shutil.which(words[0]) is None:
        raise InputError(f"the checker's program {words[0]!r} was not found")
    return words


def _check(folder: Path, checker: list[str], as_json: bool) -> int:
    # The proof checker is loaded only when it is needed.
    from ambiguity.checker.check import check_certificate
    from ambiguity.checker.files import NoCertificate
    from ambiguity.checker.verdicts import VerdictAudit
    from ambiguity.reports.certificates import COUNT_HEADINGS, audit_json, audit_lines

    try:
        with progress_bar() as progress:
            audit = check_certificate(folder, progress, checker)
    except NoCertificate as error:
        raise InputError(str(error)) from None
    if as_json:
        say_json(audit_json(audit))
    else:
        *lines, verdict = audit_lines(audit, checker)
        say(*lines)
        counts = () if isinstance(audit, VerdictAudit) else audit.counts
        if counts := [count for count in counts if count.shapes]:
            say_table(COUNT_HEADINGS, counts)
        say(verdict)
    return NO_ANSWER if audit.faults else 0


def command(
    box: Annotated[
        int | None, Option(metavar="N", help=f"The box's side: {PROVEN_BOX}, or up to {MAX_BOX}.")
    ] = None,
    certificate: o.Certificate = None,
    check: Annotated[
        Path | None, Option(metavar="DIR", help="Instead, check the certificate in this folder.")
    ] = None,
    checker: Annotated[
        str | None,
        Option(metavar="COMMAND", help=f"With --check, also give each proof to {_USAGE}."),
    ] = None,
    as_json: o.Json = False,
) -> int:
    """Confirm that P1 and P2 are the only ambiguous patterns of at most six mines.

    Example: ambiguity verify --certificate proof && ambiguity verify --check proof
    """
    if check is not None:
        if box is not None or certificate is not None:
            raise InputError("--check only reads a certificate: leave out --box and --certificate")
        return _check(check, [] if checker is None else _words_of(checker), as_json)
    if checker is not None:
        raise InputError("--checker checks the proofs of a certificate: name it with --check DIR")
    result = verify(PROVEN_BOX if box is None else box, certificate)
    note_certificate(certificate)
    if as_json:
        say_json(verification_json(result))
    else:
        say(*verification_lines(result))
    return 0 if result.holds else NO_ANSWER
