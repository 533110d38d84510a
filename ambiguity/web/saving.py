"""The files that the page saves: the picture of its scene, a position, a layout or a proof."""

import base64
import io
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from ambiguity.board.cells import cells_of, count_around
from ambiguity.board.layout import Layout
from ambiguity.board.state import BLANK, HIDDEN, State, known_mines
from ambiguity.formats.reading import Reading, as_layout
from ambiguity.formats.registry import TARGETS, write_as
from ambiguity.inference.analysis import analyze
from ambiguity.inference.flags import with_proved_flags
from ambiguity.proofs.certificate import certificate_files
from ambiguity.render.picture import write_picture
from ambiguity.render.scene import Look, Outline, Panel, Scene
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, one_of
from ambiguity.web.answers import Part, sentence
from ambiguity.web.asked import Asked, Limits

_PICTURES = {"png": "PNG", "svg": "SVG", "pdf": "PDF", "tex": "TikZ, for LaTeX"}
_OUTLINES = {"MAIN": Outline.MAIN, "CONTRAST": Outline.CONTRAST, "ADVISED": Outline.ASKED}
_LINKS = ("analysis", "bm")
_WHERE_A_LINK_GOES = (
    "To open it, put it straight after https://davidnhill.github.io/JSMinesweeper/ "
    "in a browser's address bar."
)
_HOW_TO_CHECK = "To check it, unpack it and run: ambiguity verify --check certificate"
_ONLY_TO_LOOK_AT = "A picture cannot be opened as a board again. The address and the grid can."


def offers() -> Part:
    """Return the pictures and formats that the page lists."""
    titles = {name: f"{writer.title} ({name})" for name, writer in TARGETS.items()}
    return {
        "pictures": _PICTURES,
        "stateFormats": {name: titles[name] for name in titles if TARGETS[name].write_state},
        "layoutFormats": {name: titles[name] for name in titles if TARGETS[name].write_layout},
    }


def _download(content: str | bytes, suffix: str, notes: list[str]) -> Part:
    text = content if isinstance(content, str) else None
    file = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return {"file": file, "text": text, "suffix": suffix, "notes": notes}


def _fits(layout: Layout, state: State) -> bool:
    cells, mines = state.without_marks().cells, layout.mask
    if cells.shape != mines.shape or state.total not in (None, layout.total):
        return False
    is_miscounted = (cells < BLANK) & (cells != count_around(mines))
    return not (is_miscounted | ((cells != HIDDEN) & (known_mines(cells) != mines))).any()


def _layout(asked: Asked) -> Layout:
    """Return the layout of the file, unless the user has edited the board so that it is wrong."""
    state = asked.state()
    if asked.get("layout") and _fits(layout := asked.layout(), state):
        return layout
    if (state.without_marks().cells == HIDDEN).any():
        cause = "that of the file no longer fits" if asked.get("layout") else "no file gave it"
        raise InputError(f"the layout is not known: {cause}, and some cells are hidden")
    return as_layout(Reading(state))


def _certificate(asked: Asked, limits: Limits) -> Part:
    if asked.get("noSpoilers"):
        raise InputError("a certificate gives the cells away: switch No spoilers off to save it")
    deadline, content = Deadline(limits.seconds), io.BytesIO()
    files = certificate_files(analyze(asked.state(), timeout=limits.seconds), deadline)
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"certificate/{name}", text)
    return _download(content.getvalue(), "-certificate.zip", [_HOW_TO_CHECK])


def converted(asked: Asked, limits: Limits) -> Part:
    if asked.field("to", str) == "certificate":
        return _certificate(asked, limits)
    target = one_of(asked.field("to", str), "the format", TARGETS)
    reading = Reading(layout=_layout(asked)) if asked.get("wantsLayout") else Reading(asked.state())
    # To tell which marks are proved would be a spoiler.
    prove = partial(with_proved_flags, deadline=Deadline(limits.seconds))
    content, losses = write_as(target, reading, None if asked.get("noSpoilers") else prove)
    notes = list(map(sentence, losses))
    if target in _LINKS:
        notes.append(_WHERE_A_LINK_GOES)
    return _download(content, TARGETS[target].suffix, notes)


def _scene(asked: Asked) -> Scene:
    """Return the scene that the page sent. Nothing is worked out again, so nothing can differ."""
    state, chances = asked.state(), asked.part("chances")
    size, looks = state.cells.shape, asked.part("looks")
    outlines: dict[Outline, tuple[Mask, str]] = {}
    for drawn in asked.parts("outlines"):
        outline = _OUTLINES[one_of(drawn.field("name", str), "the outline", _OUTLINES)]
        cells, meaning = drawn.mask("cells", size), drawn.field("meaning", str)
        if outline in outlines:
            cells, meaning = outlines[outline][0] | cells, f"{outlines[outline][1]}, or {meaning}"
        outlines[outline] = cells, meaning
    undetermined, marks = cells_of(chances.mask("cells", size)), state.marks
    panel = Panel(
        state.marked_cells,
        looks={Look[one_of(n, "the look", Look.__members__)]: looks.mask(n, size) for n in looks},
        outlines={outline: outlines[outline] for outline in Outline if outline in outlines},
        shaded=asked.mask("shaded", size),
        focus=asked.mask("focus", size),
        pictured_chances={
            cell: percent / 100
            for cell, percent in zip(undetermined, chances.numbers("percents", 101), strict=False)
            if cell not in marks
        },
    )
    return Scene((panel,), asked.field("title", str))


def picture(asked: Asked) -> Part:
    suffix = "." + one_of(asked.field("to", str), "the picture", _PICTURES)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture").with_suffix(suffix)
        write_picture(_scene(asked), path)
        return _download(path.read_bytes(), suffix, [_ONLY_TO_LOOK_AT])
