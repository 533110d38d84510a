"""Saves and replays."""

import random
import struct

import ms_toollib
import numpy as np
import pytest

from ambiguity import InputError, Layout, parse_layout, parse_state, review
from ambiguity.formats import record
from ambiguity.formats.record import Action, PlayedMove
from ambiguity.formats.replays import binary
from tests.formats.samples import MASK, events_of, evf, rawvf, rows_of, save


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (save("O0,0", "F2,2"), "001H/012H/01FH"),
        (save("O0,0", "F2,2", position=2), "001H/012H/01HH"),
        (save("O0,0", position=1), "HHHH/HHHH/HHHH"),
        (save("F3,1", private=False), "001H/012P/01HH"),
        (save("O0,0", "F3,1", "C2,0"), "0011/012F/01HH"),
        (save("O0,0", "F3,0", "F3,2", "O3,1;O2,2"), "001P/012X/01XP"),
        (save("O0,0", "F2,2", ("RESTART", "0,0,u012"), "F3,1"), "001H/012P/01HH"),
        (save("O0,0", ("SOLVE", "S")), "001H/012H/01HH"),
    ],
)
def test_a_save_gives_its_current_position(text, rows):
    state = parse_state(text)
    assert (rows_of(state), state.total) == (rows, 2)
    assert parse_layout(text) == Layout(MASK, (0, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (save(desc="r2,u,abcdef"), "after the first click"),
        (save("O0,0", "F2,2").removesuffix("MOVE    :4:F2,2\n"), "cut short"),
        (save("O0,0").replace("O0,0", "O0,10"), "5 characters, not 4"),
        (save("O9,0"), "off the board"),
        (save("Z0,0"), "is no move"),
        (save() + save(), "second save"),
        (save().replace("5:Mines", "3:Net"), "'Net', not of Mines"),
    ],
)
def test_a_save_at_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse_state(text)


@pytest.mark.parametrize(
    ("script", "keys", "rows"),
    [
        ("lr 0,0", "", "001H/012H/01HH"),
        ("lc 2,3 lr 0,0 rc rr 1,3 lc rc lr rr 0,2", "", "0011/012F/01HH"),
        ("lc lr 0,0 rc rr 1,3 lc rc rr 0,2 lr 2,2", "", "0011/012F/01HH"),
        ("lc lr 0,0 rc rr 1,3 mc mr 0,2", "", "0011/012F/01HH"),
        ("lc lr 0,0 rc rr 1,3 sc lr 0,2", "", "0011/012F/01HH"),
        ("lc lr 0,0 rc rr 1,3 lc lr 0,2", "", "001H/012P/01HH"),
        ("lc lr 0,0 rc rr 1,3 lc lr 0,2", "SuperClick: On\n", "0011/012F/01HH"),
        ("lc lr 0,0 rc rr rc rr rc rr 1,3", "", "001H/012P/01HH"),
        ("lc lr 0,0 rc rr rc rr rc rr 1,3", "Marks: On\n", "001H/012H/01HH"),
        ("lc lr 0,0 lc lr 7,7 lc lr 2,2 lc lr 0,3", "", "001H/012H/01XH"),
    ],
)
def test_the_mouse_plays_by_the_rules(reading_of, script, keys, rows):
    game = reading_of(rawvf(script, keys)).record
    assert rows_of(game.state_after(len(game.moves))) == rows


@pytest.mark.parametrize("write", [rawvf, evf])
def test_a_replay_gives_the_layout_the_first_click_and_the_moves(reading_of, cli, write):
    replay = write("lc lr 1,0 rc rr 1,3 lc rc lr rr 0,2")
    assert reading_of(replay).record.moves == (
        PlayedMove(Action.OPEN, (1, 0), ((1, 0),)),
        PlayedMove(Action.FLAG, (1, 3)),
        PlayedMove(Action.CHORD, (0, 2), ((0, 3),)),
    )
    assert parse_layout(replay) == Layout(MASK, (1, 0))
    assert rows_of(parse_state(replay)) == "001H/012H/01HH"
    written = cli("convert", "-", "--move", 2, "--to", "mine", stdin=replay).out
    assert written == "4x3x2\n001H\n012H\n01HH\n"  # The flag is not proved.
    assert "only 3 move" in cli("check", "-", "--move", 4, stdin=replay).err


def test_a_move_needs_a_recorded_game():
    for source in ("1H", [[1, 10]]):
        with pytest.raises(InputError, match="only in a replay"):
            parse_state(source, move=1)
    with pytest.raises(InputError, match="give only one"):
        parse_state(save("O0,0"), move=1, start=(0, 0))


def _states_by_the_library(kind, data):
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    boards = [np.array(e.next_game_board.game_board) for e in video.events if e.useful_level]
    # After a loss it shows every mine (16) and crosses out wrong flags (14).
    return [np.select([b == 16, b == 14], [10, 11], b).tolist() for b in boards]


def _states_of(record):
    return map(record.state_after, range(len(record.moves) + 1))


def test_real_replays_pass_through_the_states_that_the_library_finds(real, reading_of):
    paths = sorted(real.glob("replays/*.???"))
    assert paths
    for path in paths:
        states = _states_of(reading_of(path.read_bytes()).record)
        expected = _states_by_the_library(path.suffix[1:], path.read_bytes())
        assert [state.cells.tolist() for state in states][1:] == expected, path.name


@pytest.mark.parametrize("seed", range(5))
def test_random_play_passes_through_the_states_that_the_library_finds(reading_of, seed):
    chance = random.Random(seed)
    mask = np.array([[chance.random() < 0.12 for _ in range(9)] for _ in range(8)])
    mask[0, 0] = False
    script = ["lc lr 0,0"]
    for _ in range(150):
        row, column = chance.randrange(8), chance.randrange(9)
        clicks = ["lc lr", "lc rc lr rr", "lc rc rr lr", "mc mr"]
        script.append(f"{'rc rr' if mask[row, column] else chance.choice(clicks)} {row},{column}")
    data = evf(" ".join(script), mask)
    states = [state.cells.tolist() for state in _states_of(reading_of(data).record)]
    assert states[1:] == _states_by_the_library("evf", data)


@pytest.mark.parametrize(
    "data",
    [
        evf("lc lr 0,0")[:-3],
        b"*rmv\0\2" + bytes(40),
        b"\x11Minesweeper" + bytes(40),
        bytes([52, 0, 0, 0, 0, 3, 99, 99]) + b"[0|" + bytes(40),
    ],
    ids=["evf", "rmv", "mvf", "avf"],
)
def test_a_damaged_replay_ends_nothing_and_leaves_nothing(tmp_path, monkeypatch, data):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(InputError, match=r"replay is (damaged|of a version)"):
        parse_layout(data)
    assert list(tmp_path.iterdir()) == []


def test_a_library_that_hangs_is_stopped(tmp_path, monkeypatch):
    (tmp_path / "child.py").write_text("import time; time.sleep(600)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(binary, "_CHILD", "child")
    monkeypatch.setattr(binary, "SECONDS", 0.2)
    with pytest.raises(InputError, match="not read within"):
        parse_layout(evf("lc lr 0,0"))


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="limit of 4 MB"):
        parse_layout(b"*rmv\0" + bytes(5 << 20))
    with pytest.raises(InputError, match="limit of 262,144 cells"):
        parse_layout(rawvf("").replace("Width: 4", "Width: 999999"))
    monkeypatch.setattr(record, "MAX_MOVES", 3)
    with pytest.raises(InputError, match="limit of 3 moves"):
        parse_layout(rawvf("rc rr rc rr rc rr rc rr 0,0"))


WON, LOST, UNFINISHED = "lc lr 0,0 lc lr 0,3 lc lr 2,3", "lc lr 0,0 lc lr 2,2", "lc lr 0,0"
# Two right clicks leave a question mark and a third clears it, so the last cell can be opened.
QUESTIONED = "lc lr 0,0 lc lr 0,3 rc rr rc rr rc rr lc lr 2,3"
MINES = np.argwhere(MASK).tolist()


def avf(script, marks=False):
    codes = {"lc": 3, "lr": 5, "rc": 9, "rr": 17, "sc": 11}
    mines = bytes(line + 1 for cell in MINES for line in cell)
    head = bytes([52, 0, 0, 0, 0, 6, 3, 2, 0, 2]) + mines + bytes([5] * 20)
    head += bytes([17 if marks else 127]) + b"5[3|W4H3M2|3.9.2025.17:00:08:6660|3.17:00:14:081|"
    events = (bytes([codes[name], 0, 1, x, 0, 0, 0, y]) for name, x, y in events_of(script))
    return head + b"B3T6.42]\x0c\x0a" + b"".join(events) + bytes(8) + b"Skin: 3\rtest\r"


def rmv(script, marks=False, end=16):
    codes = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}
    board = bytes([0, 0, 0, 0, 4, 3, 0, 2, *(line for cell in MINES for line in cell[::-1])])
    sections = [b"test", bytes(2), board, b"", bytes([marks, 0, 0, 3, 3, 0, 16]), bytes(2)]
    events = [struct.pack(">BIHH", codes[name], 0, x, y) for name, x, y in events_of(script)]
    video = b"".join(events[1:]) + bytes([end]) + bytes(7)
    sizes = struct.pack(">I6HIH", 0, *map(len, sections), len(video), 18)
    return b"*rmv\0\2\1\5" + sizes + b"".join(sections) + video + bytes(18)


def completed_evf(script, marks=False):
    return bytes([3, 0x80, 0x80 * marks]) + evf(script)[3:]


@pytest.mark.parametrize("write", [avf, rmv, completed_evf])
def test_question_marks_are_followed_if_the_file_has_them_on(write):
    assert review(write(QUESTIONED, marks=True)).outcome == "won"
    with pytest.raises(InputError, match="its moves leave it unfinished"):
        parse_layout(write(QUESTIONED, marks=False))


def test_a_real_game_with_question_marks(real):
    assert review(real / "replays-more" / "question-marks-won.avf").outcome == "won"


@pytest.mark.parametrize("script", [WON, LOST, UNFINISHED])
@pytest.mark.parametrize(
    ("keys", "last_line", "agreeing"),
    [
        ("Status: Won\n", "", WON),
        ("Status: loss\n", "", LOST),
        ("", "1.00 won", WON),
        ("", "won", WON),
        ("", "1.00 boom", LOST),
        ("", "blast 3 3", LOST),
        ("", "1.00 nonstandard", UNFINISHED),
        ("Status: won\n", "1.00 lost", None),
    ],
)
def test_a_replay_must_end_as_its_file_says(script, keys, last_line, agreeing):
    text = rawvf(script, keys) + last_line
    if script == agreeing:
        assert parse_layout(text) == Layout(MASK, (0, 0))
    else:
        with pytest.raises(InputError, match="says that the game was"):
            parse_layout(text)


@pytest.mark.parametrize(
    ("replay", "message"),
    [
        (rmv(LOST), "was won, but its moves leave it lost"),
        (rmv(UNFINISHED, end=15), "was lost, but its moves leave it unfinished"),
        (rmv(WON, end=17), "but its moves leave it won"),
        (completed_evf(LOST), "was won, but"),
        (rawvf(LOST + " lc lr 0,3", "Status: lost\n"), "goes on after"),
        (rawvf(UNFINISHED) + "".join(f"number1 {n} 2\n" for n in range(9)), "shows 10 open"),
        (rawvf(UNFINISHED) + rawvf(WON), "line 14: a second game"),
        (rawvf(UNFINISHED) + "Board:\n0000\n*000\n0*00\nEvents:\n", "a second game or board"),
        (rawvf(UNFINISHED) + "reset 1 1\n", "'reset 1 1' is not supported"),
        (rawvf(UNFINISHED) + "1.00 lr 4 1\n", "has no .x y."),
        (rawvf(LOST, "Lives: 3\n"), "`Lives`, is not supported"),
        (rawvf(WON, "SuperFlag: on\n"), "SuperFlag: on.* not supported"),
        (rawvf(WON, "ElmarTechnique: On\n"), "ElmarTechnique: on.* not supported"),
        (avf("lc lr 0,0 sc lr 0,2"), "shift-click, which is not supported"),
        (b"\x11Minesweeper Clone\t2004-2007" + bytes(200), "mvf.* not supported"),
        (bytes([8, 8, 0, 10]) + bytes(300), "mvf.* not supported"),
        (b"*rmv\0\3" + bytes(40), "rmv.* not supported"),
    ],
    ids=lambda value: value if len(value) < 60 and isinstance(value, str) else "",
)
def test_a_replay_that_cannot_be_followed(replay, message):
    with pytest.raises(InputError, match=message):
        parse_layout(replay)


@pytest.mark.parametrize(
    "replay",
    [avf(LOST), rmv(LOST, end=15), rawvf(WON, "Lives: 3\nSuperFlag: off\n")],
    ids=["avf", "rmv", "rawvf"],
)
def test_a_replay_that_can_be_followed(replay):
    assert parse_layout(replay) == Layout(MASK, (0, 0))


@pytest.mark.parametrize(
    ("program", "rows"), [("LlamaSweeper", "001H/012H/01HH"), ("Arbiter", "001H/P12H/HHHH")]
)
def test_whether_an_opening_removes_flags(reading_of, program, rows):
    game = reading_of(rawvf("rc rr 1,0 lc lr 0,0", f"Program: {program}\n")).record
    assert rows_of(game.state_after(2)) == rows
