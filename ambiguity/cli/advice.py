"""Spell the library's remedies as the flags and commands that a user can type."""

import shlex

from ambiguity.formats.choices import OFF, ON
from ambiguity.support.errors import AmbiguityError, Remedy, cause_of, remedies_of, with_remedies

# Any other argument has a flag of its own name.
_SPELLINGS = {
    "symbols": "--symbol",
    "max_memory_mb": "--max-memory",
    "without_flags": "--ignore-flags",
    "analyze": "`ambiguity check`",
    "odds": "`ambiguity odds`",
    "advise": "`ambiguity advise`",
    "load_catalogue": "`ambiguity catalogue`",
    "search_patterns": "`ambiguity patterns`",
}


def as_typed(remedy: Remedy) -> str:
    """Return the flag or command that a remedy stands for.

    >>> as_typed(Remedy("say what it means", "symbols", "#=blank"))
    "--symbol '#=blank'"
    """
    name = _SPELLINGS.get(remedy.means, "--" + remedy.means.replace("_", "-"))
    if remedy.value in (ON, OFF):
        return name if remedy.value == ON else f"--no-{remedy.means}"
    return f"{name} {shlex.quote(remedy.value)}" if remedy.value else name


def message_for(error: AmbiguityError) -> str:
    return with_remedies(cause_of(error), remedies_of(error), as_typed)
