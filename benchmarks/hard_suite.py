"""Run the hard suite with every entrant, and rewrite the results in docs/benchmark.md."""

import json
import re
from pathlib import Path

from ambiguity.bench.families.suites import HARD
from ambiguity.bench.harness.answers import Question, Rules
from ambiguity.bench.harness.comparison import DEFAULT_MEMORY_MB, compare, entrants_for
from ambiguity.cli.output import progress_bar
from ambiguity.render.plots import cactus_plot
from ambiguity.reports.bench import Results

DOCS = Path(__file__).parents[1] / "docs"
_BETWEEN_MARKS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.S)


def _cells(scores):
    """Show each solver's count and PAR-2, with the best in bold."""
    best = min(score.par2 for score in scores)
    for score in scores:
        text = f"{score.solved}; {score.par2:.3g} s"
        yield f"**{text}**" if score.par2 == best else text


def _table(results):
    overall, by_family = results.by_solver(), results.by_family()
    families = dict.fromkeys(family for family, _ in by_family)
    groups = {family: [by_family[family, solver] for solver in overall] for family in families}
    groups["all"] = list(overall.values())
    rows = [["Instances", *(f"`{solver}`" for solver in overall)], ["---"] * (1 + len(overall))]
    rows += [[f"{name} ({scores[0].runs})", *_cells(scores)] for name, scores in groups.items()]
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)


def _conditions(results):
    setup, solved = results.setup(), [run for run in results.runs if run.solved]
    versions = ", ".join(f"{name} {version}" for name, version in setup["versions"].items())
    return (
        f"Version {HARD.version} of the suite, with {setup['timeout']:g} s and "
        f"{setup['max_memory_mb']} MB for each run, on one core of {setup['machine']['processor']}."
        f"\nNo answer was wrong; {sum(run.agrees is None for run in solved)} of {len(solved)} had "
        f"nothing to be checked against.\nVersions: {versions}."
    )


def measure(instances, docs):
    rules = Rules(Question.CELLS, HARD.timeout, DEFAULT_MEMORY_MB)
    entrants = entrants_for(rules.question)
    with progress_bar() as progress:
        runs = compare(instances, entrants, rules, progress)
    results = Results(runs, entrants, rules, HARD.seed, HARD)
    (docs / "benchmark.json").write_text(json.dumps(results.json()) + "\n")
    for fault in results.faults():
        print(fault)
    if any(run.agrees is False for run in runs):
        raise SystemExit("the entrants disagree, so the page was left as it was")
    cactus_plot(runs, rules.timeout, docs / "benchmark.svg")
    plot = "![Each solver's times on the instances that it solved](benchmark.svg)"
    text = f"\n{_table(results)}\n\n{_conditions(results)}\n\n{plot}\n\n"
    page = docs / "benchmark.md"
    page.write_text(_BETWEEN_MARKS.sub(lambda _: text, page.read_text()))
    print(text)


if __name__ == "__main__":
    measure(HARD.instances(), DOCS)
