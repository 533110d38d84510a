import pytest

import ambiguity
from tests.formats.samples import rawvf, save

COIN_FLIP = "2x2x1\nXH\n11\n"
NEEDLESS = rawvf("lc lr 0,0 lc lr 1,3")
LUCKY = rawvf("lc lr 0,0 lc lr 0,3 lc lr 2,3")


@pytest.mark.parametrize(
    ("text", "first", "later"),
    [
        (
            COIN_FLIP,
            "The loss was forced: no cell was safe, so (0,0) was a forced guess.",
            "Its chance of a mine was 50%.",
        ),
        (
            NEEDLESS,
            "The loss was avoidable: (1,3) was a guess, while logic gave 1 safe cell.",
            "Missed: (2,3) is safe.\nStep 1: The 1 at",
        ),
        (
            rawvf("lc lr 0,0 rc rr 0,3 lc rc lr rr 0,2"),
            "The loss was avoidable: (1,3) was a guess, while logic gave 1 safe cell.",
            "That was move 3, a chord on (0,2), which trusted 1 wrong flag: (0,3).",
        ),
        (
            "6x2x2\nX101HH\nH101HH\n",
            "The loss was forced: a guess in the region of (0,0) was unavoidable.",
            "No cell of the region was safer.",
        ),
        ("XFX\nF2H\nHHH\n", "The loss was forced", "may be hindsight"),
        (
            LUCKY,
            "There was no loss: the game was won, with 1 needless guess.",
            "  Move 2: (0,3) risked 50%; (2,3) was safe, by 1-1.",
        ),
        (save("O0,0"), "There was no loss: the game is unfinished", "The board's 3BV is 3."),
        ("HH\n11\n", "There is no loss to judge: the game is unfinished.", "No total"),
    ],
)
def test_the_first_sentence_says_whether_the_loss_was_avoidable(cli, text, first, later):
    result = cli("review", "-", stdin=text)
    assert result.status == 0
    assert result.out.startswith(first)
    assert later in result.out


def test_the_json_has_the_attributes_of_the_review(cli):
    answer = cli("review", "-", "--json", stdin=NEEDLESS).json
    result = ambiguity.review(NEEDLESS.encode())
    assert answer.keys() <= set(dir(result))
    assert (answer["outcome"], answer["loss"], answer["three_bv"]) == ("lost", "avoidable", 3)
    assert answer["moves"][1] == {
        "missed": "1-1",
        "number": 2,
        "cell": [1, 3],
        "kind": "needless-guess",
        "mine_chance": 0.5,
        "advised": [2, 3],
        "advised_mine_chance": 0,
        "opens": [[1, 3]],
        "chord": None,
        "fatal": True,
    }


def test_the_board_is_the_one_before_the_fatal_move(cli):
    shown = cli("review", "-", stdin=NEEDLESS).out
    assert "before move 2" in shown and "{?}" in shown and "[S]" in shown


def test_a_guess_is_marked_beside_the_advised_click(cli):
    # (0,2) is a mine in two layouts of three, and every other cell in one.
    shown = cli("review", "-", "--total", 2, stdin="H1X1HHH\n").out
    assert shown.count("{?}") == shown.count("[?]") == 1
    assert "Its chance of a mine was 66.7%." in shown
    assert "a mine with chance 33.3%." in shown


def test_a_certain_mine_has_its_reason(cli):
    shown = cli("review", "-", stdin="HHX\n121\n").out
    assert "(0,2) is a certain mine.\nStep 1: The 2 at (1,1) needs 2 mines, but" in shown


def test_a_game_can_be_cut_short(cli):
    answer = cli("review", "-", "--json", "--move", 2, stdin=LUCKY).json
    assert (answer["outcome"], len(answer["moves"])) == ("unfinished", 2)


def test_a_missing_total_or_fatal_click_names_its_flag(cli):
    board = "*HH*\n1111\n"
    refusal = cli("review", "-", stdin=board)
    assert refusal.status == 2 and "--cell R,C" in refusal.err
    unknown = cli("review", "-", stdin="H1X1HH")
    assert unknown.status == 2 and "--total N" in unknown.err


def test_an_x_is_the_exploded_mine_unless_it_is_said_to_be_something_else(cli):
    flagged = cli("review", "-", "--json", "--symbol", "X=flag", stdin=COIN_FLIP)
    assert flagged.json["outcome"] == "unfinished"
    assert cli("review", "-", "--json", stdin=COIN_FLIP.upper()).json["total"] == 1


@pytest.mark.parametrize("text", [COIN_FLIP, NEEDLESS, "2x2x1\nXH\nHH\n"])
def test_pictures(cli, tmp_path, text):
    assert cli("review", "-", "--picture", tmp_path / "loss.svg", stdin=text).status == 0
    result = ambiguity.review(text.encode())
    for svg in ((tmp_path / "loss.svg").read_text(), result._repr_svg_()):
        assert "fatal move" in svg
    assert result.moves[0]._repr_svg_().count("<svg") == 1


def test_check_on_a_lost_board_points_to_review(cli):
    lost = "# ambiguity-state 1\nXH\n11\n"
    assert "hindsight" in cli("check", "-", stdin=lost).out
    assert "`ambiguity review`" in cli("check", "-", "--json", stdin=lost).err
    assert "If this game is lost" in cli("check", "-", stdin="*H\n11\n").out
    assert "hindsight" not in cli("check", "-", stdin="FH\n11\n").out
