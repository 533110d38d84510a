import json
import subprocess
import sys

import pytest

import ambiguity

CAREFUL, FIRST, LAST = (
    f"tests.guessing.bots:{name}" for name in ("careful", "first_hidden", "last_hidden")
)


def test_the_json_keys_are_the_attributes(cli):
    options = ("--games", 12, "--seed", 5, "--first-click", "opening", "--effort", "quick")
    answer = cli("autoplay", "5x4x3", *options, "--json").json
    result = ambiguity.autoplay(
        width=5, height=4, total=3, games=12, seed=5, first_click="opening", effort="quick"
    )
    assert answer.pop("players")[0]["name"] == "quick"
    assert {"games", "wins", "win_rate", "interval"} <= answer.keys()
    assert answer == json.loads(json.dumps({key: getattr(result, key) for key in answer}))


def test_the_text_has_the_rate_and_its_interval(cli):
    assert cli("autoplay", "2x1x1", "--games", 4).out.splitlines() == [
        "4 games of 2x1 with 1 mine and a safe first click; seed 0.",
        "normal won 4: 100.00% (95% interval 51.01% to 100.00%).",
    ]


def test_a_winner_is_named_only_if_the_interval_supports_it(cli):
    def verdict(first, second):
        result = cli("autoplay", "5x4x3", "--games", 30, "--player", first, "--player", second)
        assert result.err == ""
        return result.out.splitlines()[-1]

    assert verdict(CAREFUL, FIRST).startswith(f"{CAREFUL} is stronger")
    assert verdict(FIRST, CAREFUL).startswith(f"{CAREFUL} is stronger")
    assert verdict(FIRST, FIRST) == "These games do not show which is stronger."


def test_different_first_clicks_point_to_a_shared_start(cli):
    command = ("autoplay", "5x4x3", "--games", 3, "--player", FIRST, "--player", LAST)
    remark = cli(*command).err
    assert "the same layout in 0 of 3 games" in remark and "--start R,C" in remark
    assert cli(*command, "--start", "1,1").err == ""


def test_a_players_fault_is_one_line_with_the_seed(cli):
    result = cli("autoplay", "4x4x4", "--player", "tests.guessing.bots:upset_by_a_three")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith("error: in the game with seed ")


def test_the_record_and_the_resume_file_are_written(cli, tmp_path):
    record, resume = tmp_path / "record", tmp_path / "parts"
    result = cli("autoplay", "2x1x1", "--games", 3, "--record", record, "--resume", resume)
    assert result.err == f"note: wrote {record}\n"
    assert [path.read_text().count("\n") for path in (record, resume)] == [3, 2]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_what_a_player_prints_stays_out_of_the_json(jobs):
    command = [sys.executable, "-m", "ambiguity", "autoplay", "2x1x1", "--games", "1", "--json"]
    player = ["--player", "tests.guessing.bots:talkative", "--jobs", jobs]
    result = subprocess.run([*command, *player], capture_output=True, text=True, check=True)
    assert (json.loads(result.stdout)["wins"], result.stderr) == (1, "thinking\n")
