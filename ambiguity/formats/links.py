"""Find links and game IDs in a text: alone, in a list, in Markdown or among words."""

import re
from collections.abc import Callable, Iterator, Sequence

from ambiguity.formats.text import Line, is_comment

_LONGEST_SPLIT = 100_000  # A longer line is taken as one link.
_WORD = re.compile(r"[^\s`<>()\[\]|\"']+")
_TIME = re.compile(r"\d\d?(?::\d\d)+")  # It has the form of a game ID.


def _words_of(line: Line) -> Iterator[str]:
    if len(line.text) > _LONGEST_SPLIT:
        yield line.bare
        return
    for word in _WORD.findall(line.text):
        word = word.lstrip(",;").rstrip(",;!?")
        if "mines/" not in word:  # In puzz.link's links, a dot is a cell.
            word = word.rstrip(".")
        yield word[2:-2] if word.startswith("**") and word.endswith("**") else word


def links_in(
    lines: Sequence[Line], is_link: Callable[[str], bool]
) -> tuple[list[Line], list[Line]]:
    """Return each link as a line of its own, and the lines that hold none."""
    links, others = [], []
    for line in lines:
        found: list[str] = []
        if any(sign in line.text for sign in ("=", ":", "#", "mines/", "%3")) and (
            not is_comment(line) or line.bare.startswith("#v=")
        ):
            words = (w for w in _words_of(line) if not _TIME.fullmatch(w))
            found = list(filter(is_link, dict.fromkeys(words)))
        links += [Line(line.number, link) for link in found]
        if line.bare and not found:
            others.append(line)
    return links, others
