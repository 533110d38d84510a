"""Any bytes give a board or a one-line error."""

import contextlib
import io
import random
import zipfile

import pytest

from ambiguity import InputError, Layout, State, parse_layout, parse_state
from ambiguity.formats.registry import FORMATS
from tests.formats.samples import LAYOUTS, STATES, evf, rawvf, save, workbook

SAMPLES = [
    *STATES,
    *LAYOUTS,
    "Mines: 2\n  A B C\n1 0 1 ?\n2 0 1 ?\n  A B C\nThanks",
    "| | 0 | 1 |\n|---|---|---|\n| 0 | 1 | ■ |\n| 1 | 🚩 |  |\n\n2 2 1",
    "2 3\n+---+\n|* *|\n|   |\n+---+\n\n1 2\n*.\n0 0",
    ",0,1,2\n0,,1,H\n,,,\n1,1.0,-1,H",
    "n = 2\nb = [['1', '?'],  # top\n [1, -1]]",
    '{"grid": ["1?", "??"], "num_mines": 1.0}',
    "   0  1 \n0 [1] S \n1 50% W \nS safe\n\nA total of 1 mine was used.",
    "https://puzz.link/p?mines/4/3/1h1h2g0i",
    save("O0,0", "F3,1", "C2,0", ("RESTART", "0,0,u012"), "O3,1;O2,2"),
    rawvf("lc lr 0,0 rc rr 1,3 mc mr 0,2", "SquareSize: 16\n"),
]
PIECES = [
    *"0123456789x#,;:[]{}()-+|*/\"' \t\n\n\u00b2\u0663■AH.",
    "\n\n",
    "9" * 30,
    "Mines: ",
    "\0",
]
OPTIONS = [
    *[{}] * 6,
    {"labels": True},
    {"header": True},
    {"split": True},
    {"start": (0, 0)},
    {"symbols": {"empty": "zero", "-1": "hidden"}},
    {"dialect": "rosetta"},
    {"dialect": "minesweepr"},
]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        piece = "".join(chance.choices(PIECES, k=chance.randint(0, 3))).encode()
        if chance.random() < 0.1:
            piece = chance.randbytes(2)
        data = data[:at] + piece + data[at + chance.choice([0, 1, len(piece), 6]) :]
    return data


def assert_board_or_one_line(data, **options):
    for parse, kind in ((parse_state, State), (parse_layout, Layout)):
        try:
            assert isinstance(parse(data, **options), kind)
        except InputError as error:
            assert "\n" not in str(error) and len(str(error)) < 600, data


def _bytes_of(sample):
    return sample if isinstance(sample, bytes) else sample.encode()


@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_damaged_text(seed):
    chance = random.Random(seed)
    for _ in range(60):
        assert_board_or_one_line(
            damaged(_bytes_of(SAMPLES[seed]), chance), **chance.choice(OPTIONS)
        )


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_that_is_named_wrongly(name):
    chance = random.Random(name)
    starts_a_process = name in ("avf", "evf", "mvf", "rmv")
    for sample in chance.sample(SAMPLES, 1 if starts_a_process else len(SAMPLES)):
        assert_board_or_one_line(damaged(_bytes_of(sample), chance), format=name)
    assert_board_or_one_line("1H", format=name)


def test_damaged_replays():
    chance = random.Random(0)
    for _ in range(10):
        assert_board_or_one_line(damaged(evf("lc lr 0,0 rc rr 1,3 mc mr 0,2"), chance))


def test_damaged_workbooks():
    chance, whole = random.Random(0), workbook([[1, "H"], ["H", "H"]])
    members = zipfile.ZipFile(io.BytesIO(whole))
    for name in members.namelist() * 3:
        assert_board_or_one_line(damaged(whole, chance))
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for other in members.namelist():
                content = members.read(other)
                archive.writestr(other, damaged(content, chance) if other == name else content)
        assert_board_or_one_line(data.getvalue())


@pytest.mark.parametrize(
    "piece",
    ["1", "#", "|", "||:", "1x", " ", ",", "1#", "b=", "H ", "\u2b1c", "[1,", "(1)a", ":a", "-"],
)
def test_long_runs_of_one_piece_are_read_or_refused(piece):
    # A parser that took quadratic time would never finish here.
    for text in (piece * 100_000, "1" + piece * 100_000 + "z", "||:one:||" + piece * 100_000):
        with contextlib.suppress(InputError):
            assert parse_state(text).cells.size <= len(text)
