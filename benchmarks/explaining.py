"""Reasons for expert states, and boards of a wanted difficulty."""

import ambiguity
from ambiguity.bench.families import instance
from benchmarks.timing import row, span, timed


def explaining():
    flagged = [instance("expert", 0, number).state for number in range(320)]
    bare = [state.without_flags() for state in flagged]
    for states, kind in ((flagged, "with flags"), (bare, "without flags")):
        warm, cases = states[:20], states[20:]
        one = timed(lambda state: ambiguity.explain(state).reason, cases, warm)
        every = timed(
            lambda state: [step.text for step in ambiguity.explain(state, all=True).steps],
            cases,
            warm,
        )
        row(f"`explain` in words, expert {kind} (300), median", span(one.median), "", "")
        ratio = f"{every.median / one.median:.1f} times one cell"
        row(f"`explain --all`, the same, median; {ratio}", span(every.median), "", "")


def practice_boards():
    def generate(seed):
        return ambiguity.generate(width=30, height=16, total=99, seed=seed, difficulty=3)

    ours = timed(generate, range(30), range(1000, 1002), digest=lambda board: board.difficulty)
    if set(ours.answers) != {3}:
        raise SystemExit("a board has another difficulty than was asked for")
    work = f"No-guess expert board of difficulty 3 (30), median; worst {span(max(ours.seconds))}"
    row(work, span(ours.median), "", "")


PARTS = (explaining, practice_boards)

if __name__ == "__main__":
    ambiguity.warm_up()
    for part in PARTS:
        part()
