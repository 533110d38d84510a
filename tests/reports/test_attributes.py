import pytest

import ambiguity

COIN_FLIP, GAME = "examples/coin-flip.mine", "2x4:0,0,u02"
STATE = ambiguity.read_state(COIN_FLIP)


@pytest.mark.parametrize(
    ("arguments", "ask"),
    [
        (("check", COIN_FLIP), lambda: ambiguity.analyze(STATE)),
        (("explain", COIN_FLIP), lambda: ambiguity.explain(STATE)),
        (("odds", COIN_FLIP, "--exact"), lambda: ambiguity.odds(STATE)),
        (("guess", COIN_FLIP), lambda: ambiguity.best_guess(STATE)),
        (("solve", GAME), lambda: ambiguity.solve(ambiguity.parse_layout(GAME))),
    ],
)
def test_results_have_their_json_keys_as_attributes(cli, arguments, ask):
    answer, result = cli(*arguments, "--json").json, ask()
    assert answer.keys() <= set(dir(result))
    assert answer.get("total") == getattr(result, "total", None)
    for listed, region in zip(
        answer.get("regions", ()), getattr(result, "regions", ()), strict=True
    ):
        assert listed.keys() <= set(dir(region))
        assert listed["name"] == region.name


def test_an_explanation_has_the_sentence_that_the_command_prints(cli):
    explanation = ambiguity.explain(STATE)
    assert str(explanation) == explanation.reason
    assert explanation.reason == cli("explain", COIN_FLIP, "--json").json["reason"]
    assert f"Step 1: {explanation.steps[0]}" in cli("explain", COIN_FLIP).out.splitlines()
