"""How the commands read their input, and what they say about it."""

import random

import numpy as np
import pytest

from ambiguity import InputError, State, analyze, explain, odds, parse_state
from ambiguity.board.cells import count_around
from ambiguity.formats import screenshots
from ambiguity.formats.reading import Reading
from ambiguity.render.terminal import as_spans
from ambiguity.render.views import of_analysis, of_explanation, of_odds

GRID = "001H\n012H\n01HH\n"


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("[[-1,2,-1],[-1,3,-1],[1,-1,1]]", "--symbol -1=hidden"),
        (",,1,H\n,1,2,H\n,1,H,H", "--symbol empty=zero"),
        ("1X\nHH", "--symbol X=hidden"),
        ("3 3 2\n? ? ?\n? 2 1\n? 1 0", "--no-header"),
        ("?1?\n???\n\n01?\n01?", "--split"),
        ("?1?\n???\n\n01?\n01?", "--no-split"),
        ("[[0,0,1,1],[0,1,2,9],[0,1,9,2]]", "--symbol 9=mine"),
        ("I found 1 mine here\nH1H", "--no-total"),
        ("EEE\nB1E\nBBX", "--dialect leetcode"),
        ("3\n" + GRID, "--total 3"),
        ("3\n" + GRID, "--header"),
        ("+---+\n|012|\n|HHH|\n+---+", "--labels"),
        ("2 3 1\n- - -\n- 1 -", "--format janko"),
    ],
)
def test_an_error_names_the_option_that_ends_it(cli, text, option):
    refused = cli("check", "-", stdin=text)
    assert refused.status == 2 and option in refused.err
    assert cli("check", "-", *option.split(), stdin=text).status == 0


def test_a_command_for_one_board_does_not_offer_to_split(cli):
    refused = cli("odds", "-", stdin="?1?\n???\n\n01?\n01?").err
    assert "--no-split" in refused and "--split" not in refused


@pytest.mark.parametrize(
    ("text", "options", "failed"),
    [
        ("001#\n012#\n01##\n\n###\n121", ["--symbol", "#=hidden"], [False, False]),
        ("1H\nHH\n\nH#H\n121", [], [False, True]),
        ("0 1 2\nH H H\n1 2 1\n\n1H\nHH", ["--labels"], [False, False]),
        ("4x3:0,0,u0\n4x3:0,0,u012\n4x3:0,0,m7b1", [], [True, False, False]),
        ("4x3:\n4x3:0,0,u012\n4x3:0,0,m7b1", [], [True, False, False]),
    ],
)
def test_a_choice_or_a_fault_of_one_board_touches_no_other(cli, text, options, failed):
    rows = cli("check", "-", *options, stdin=text).out.splitlines()
    assert ["error: " in row for row in rows] == failed


def test_convert_keeps_only_the_marks_that_are_proved_or_trusted(cli):
    def converted(*options):
        return cli("convert", "-", "--total", "3", *options, stdin="PHHHP\n121HH").out

    assert converted("--to", "grid") == "# ambiguity-state 2 total=3\nPHHHP\n121HH\n"
    assert converted("--to", "mine") == "5x2x3\nFHHHH\n121HH\n"
    assert converted("--to", "mine", "--trust-flags") == "5x2x3\nFHHHF\n121HH\n"


def test_split_gives_a_row_for_each_board(cli):
    text = "?1?\n???\n\n01?\n01?"
    rows = cli("check", "-", "--split", stdin=text).out.splitlines()
    assert [row.split()[:3] for row in rows] == [
        ["standard", "input:1", "must-guess,"],
        ["standard", "input:4", "must-guess,"],
    ]
    assert "holds 2 boards" in cli("odds", "-", "--split", stdin=text).err


def test_boards_that_cannot_be_one_are_answered_apart(cli):
    layouts = "# ambiguity-layout 1 start=0,0\n...\n..*\n\n# ambiguity-layout 1 start=0,0\n..\n..\n"
    assert len(cli("solve", "-", stdin=layouts).out.splitlines()) == 2


def test_only_solve_takes_several_starts(cli):
    starts = ("--start", "0,0", "--start", "2,4")
    assert cli("solve", "-", *starts, "--json", stdin="...*.\n..*..\n*....").json["solved"]
    for command in (("check",), ("odds",), ("convert", "--to", "grid")):
        assert "one --start, not 2" in cli(*command, "-", *starts, stdin="...*.\n..*..\n*....").err


def _random_state(chance, spoil):
    height, width = chance.randint(1, 13), chance.randint(1, 13)
    mines = np.array([[chance.random() < 0.2 for _ in range(width)] for _ in range(height)])
    cells = count_around(mines)
    for cell in np.ndindex(height, width):
        on_mine, on_empty = [10, 10, 11, 16], [cells[cell]] * 6 + [10] * 3
        cells[cell] = chance.choice(on_mine if mines[cell] else on_empty)
    if spoil:
        cells[chance.randrange(height), chance.randrange(width)] = chance.choice([8, 9, 15])
    return State(cells, int(mines.sum()))


def _printed(scene, line_width):
    return "".join(text for text, _ in as_spans(scene, line_width))


@pytest.mark.parametrize("seed", range(30))
def test_what_check_prints_pastes_back_with_its_total(cli, seed):
    chance = random.Random(seed)
    state = _random_state(chance, spoil=seed % 2)
    if seed % 3 == 0:
        state = state.with_total(None)
    total = "" if state.total is None else f" total={state.total}"
    result = cli("check", "-", stdin=f"# ambiguity-state 1{total}\n{state}")
    assert parse_state(result.out) == state
    assert parse_state(f"$ ambiguity check board.txt\n{result.err}{result.out}$") == state


@pytest.mark.parametrize("seed", range(30))
def test_a_printed_grid_pastes_back_alone_wide_or_narrow(seed):
    state = _random_state(random.Random(seed), spoil=seed % 2)
    result = analyze(state)
    scenes = [of_analysis(result)]
    if result.verdict == "safe-move":
        scenes += [of_odds(odds(state)), of_explanation(explain(state))]
    for scene in scenes:
        cell_widths = (4, 3) if scene.panels[0].chances is not None else (3, 2)
        for cell_width in cell_widths:
            text = _printed(scene, 6 + cell_width * state.width)
            trimmed = "\n".join(line.rstrip() for line in text.splitlines())
            assert parse_state(text) == parse_state(trimmed) == state.with_total(None), text


def test_a_grid_needs_no_key_if_its_marks_are_ours():
    assert str(parse_state("   0  1  2\n0  S [1] M\n1  %  !  ~\n2  W  X  .")) == "H1H\nHHH\nPX#"


def test_a_view_that_is_not_the_whole_state_is_refused(cli):
    wide = "\n".join(["0" * 70 + "1H"] * 2)
    tall = ["00"] * 70 + ["11", "HH"]
    for text in (wide, wide[::-1], "\n".join(tall), "\n".join(tall[::-1])):
        printed = cli("check", "-", stdin=text).out
        for pasted in (printed, printed.partition("\n")[2]):
            with pytest.raises(InputError, match="cropped"):
                parse_state(pasted)
    with pytest.raises(InputError, match="two layouts"):
        parse_state(cli("explain", "-", "--cell", "0,3", stdin=GRID).out)


def test_a_screenshot_shows_what_was_read_or_what_is_in_doubt(cli, monkeypatch):
    state, image = parse_state(GRID, total=2), b"\x89PNG\r\n\x1a\n"
    monkeypatch.setattr(screenshots, "read", lambda data, edges: Reading(state))
    result = cli("check", "-", "--json", stdin=image)
    assert result.json["total"] == 2 and GRID in result.err

    def in_doubt(data, edges):
        raise screenshots.DoubtfulReading("in doubt", state=state, looks=[[(1, 2)]], box=(0,) * 4)

    monkeypatch.setattr(screenshots, "read", in_doubt)
    result = cli("check", "-", stdin=image)
    *grid, error = result.err.splitlines()
    assert (result.status, error) == (2, "error: in doubt")
    assert "was in doubt" in cli("check", "-", stdin="\n".join(grid)).err
    assert parse_state("\n".join(grid).replace("~", "2"), total=2) == state
