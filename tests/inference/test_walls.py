"""Which walls a verdict relies on."""

import pickle
import random

import numpy as np
import pytest

from ambiguity import HIDDEN, State, advise, analyze, core, odds, parse_state
from tests.oracles import around


@pytest.mark.parametrize(
    ("grid", "walls", "words"),
    [
        ("FHHF\nF33F", ["top"], "relies on the top wall, so it is not ambiguous in the plane"),
        ("F22F\n2HH2\n2HH2\nF22F", [], "relies on no wall, so it is ambiguous in the plane"),
        ("HH\n11", ["top", "left", "right"], "the top, left and right walls"),
    ],
)
def test_check_names_the_walls(cli, grid, walls, words):
    answer = cli("check", "-", "--json", stdin=grid).json
    assert answer["ambiguous"] and answer["walls"] == answer["regions"][0]["walls"] == walls
    assert words in cli("check", "-", stdin=grid).out


def test_settled_cells_rely_on_no_wall_and_an_unknown_verdict_names_none():
    assert analyze(parse_state("HHH\n121")).walls == ()
    assert analyze(parse_state("HH\n11"), engine="sat", timeout=1e-9).walls is None


def test_an_ambiguous_state_is_so_in_the_plane_exactly_if_it_relies_on_no_wall():
    draw, seen = random.Random(0), set()
    for _ in range(150):
        cells = [(row, column) for row in range(5) for column in range(5)]
        mines = {cell for cell in cells if draw.random() < 0.55}
        if not (hidden := core(mines, where=draw.choice(["plane", "edge", "corner"]))):
            continue
        # The same position with a rim of open cells all round.
        grid = np.zeros((7, 7), dtype=int)
        for row, column in np.ndindex(7, 7):
            cell = row - 1, column - 1
            clue = len(mines.intersection(around(cell)))
            grid[row, column] = HIDDEN if cell in hidden else 11 if cell in mines else clue
        result = analyze(State(grid[1:-1, 1:-1]))
        assert result.ambiguous
        assert analyze(State(grid)).ambiguous == (not result.walls)
        assert set(result.walls) == {wall for region in result.regions for wall in region.walls}
        seen.add(result.walls)
    assert seen >= {(), ("top",), ("top", "left")}


def test_a_part_of_a_board_is_never_said_to_need_a_guess(cli, tmp_path):
    whole = "http://127.0.0.1:8642/#v=2&size=4x2&rows=FHHF-F33F"
    assert cli("check", whole, "--json").json["verdict"] == "must-guess"
    result = cli("check", f"{whole}&on=part", "--json")
    assert result.status == 0 and len(result.json["undetermined"]) == 2
    assert [result.json[key] for key in ("verdict", "walls", "regions")] == ["unknown", None, []]
    assert "The rest of the board may have one" in cli("check", f"{whole}&on=part").out
    assert cli("check", f"{whole}&on=part", "--certificate", tmp_path / "proof").status == 1


PART = "#v=2&size=2x2&on=part&rows=11-HH"


def test_the_library_knows_a_part_and_still_names_its_safe_cells():
    part = parse_state(PART)
    for same in (part.with_total(None), part.without_flags(), pickle.loads(pickle.dumps(part))):
        assert same == part != parse_state("11\nHH") and analyze(same).verdict == "unknown"
    assert odds(part).probabilities[1, 0] == 0.5
    easy = parse_state("HHH\n121", edges="left")
    assert easy.is_part and analyze(easy).verdict == "safe-move"
    assert (advise(easy).cell, advise(easy).exact) == ((0, 1), False)


@pytest.mark.parametrize("command", ["advise", "guess", "review"])
def test_no_guess_in_a_part_is_called_best_or_forced(cli, command):
    result = cli(command, PART.replace("HH", "XH") if command == "review" else PART)
    assert result.status == 1 and "depends on the rest of this board" in result.err


def test_a_part_takes_no_total_and_stays_a_part_when_it_is_saved_or_pasted(cli):
    assert "goes on beyond" in cli("check", PART, "--total", 1).err
    assert "No cell is safe in the part that is seen." in cli("explain", PART).out
    for written in (cli("convert", PART, "--to", "grid"), cli("check", PART)):
        assert parse_state(written.out) == parse_state(PART)
    assert "goes on beyond" in cli("convert", PART, "--to", "json").err
