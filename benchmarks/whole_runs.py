"""Start-up, the pattern search, and sweeps on one core and two."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import ambiguity
from ambiguity.formats import mine, tatham
from benchmarks.inference import states
from benchmarks.timing import row, span, timed, versus
from tests.census.plain_search import plain_search


def _wall_seconds(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def start_up():
    imports = [sys.executable, "-c", "import numpy, pysat.solvers, typer"]
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        for state in states("expert", 21):
            (path := Path(folder, "state.mine")).write_text(mine.write(state).content)
            check = [str(Path(sys.executable).with_name("ambiguity")), "check", str(path)]
            for times, command in ((ours, check), (theirs, imports)):
                run = partial(subprocess.run, command, capture_output=True, check=True)
                times.append(_wall_seconds(run))
    peer, medians = "importing numpy, PySAT and Typer", map(statistics.median, (ours, theirs))
    versus("`check` as a process, expert (21), median wall time", peer, *medians)


def _cold_seconds(folder, *arguments):
    """Return the CPU time of a Python process whose cache of compiled code is empty."""
    empty = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, *map(str, arguments)], env=empty, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _saved_game(seed):
    """Return an expert game that the advice played to its end, as a save of Tatham's Mines."""
    game = ambiguity.Game.of_size("expert", seed=seed)
    game.reveal((3, 3))
    while game.status == "playing":
        game.reveal_all(ambiguity.analyze(game.state).safe or [ambiguity.advise(game.state).cell])
    moves = [("MOVE", f"O{column},{row}") for _, (row, column), _ in game.moves]
    params, description = tatham.write(game.layout).content.strip().split(":")
    fields = [
        *[("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")],
        *[("GAME", "Mines"), ("PARAMS", params), ("CPARAMS", params), ("DESC", description)],
        *[("NSTATES", str(len(moves) + 1)), ("STATEPOS", str(len(moves) + 1)), *moves],
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields)


def first_runs():
    """Time first uses on a new machine, in states where one must guess."""
    ambiguity.warm_up()
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        board, game = Path(folder, "board.txt"), Path(folder, "game.sav")
        for number, state in enumerate(states("stuck", 11)):
            ambiguity.save_board(state, board)
            game.write_text(_saved_game(number))
            library = (
                f"import ambiguity as a; s = a.read_state({str(board)!r}); a.analyze(s); a.odds(s)"
            )
            runs = {
                "`check`": ("-m", "ambiguity", "check", board),
                "`advise`": ("-m", "ambiguity", "advise", board),
                "`review`": ("-m", "ambiguity", "review", game),
                "`generate`": ("-m", "ambiguity", "generate", "expert", "--seed", number),
                "The library's `analyze` and `odds`": ("-c", library),
            }
            for work, arguments in runs.items():
                seconds[work].append(_cold_seconds(folder, *arguments))
    check = statistics.median(seconds.pop("`check`"))
    for work, times in seconds.items():
        title = f"{work} as a process with an empty cache, expert (11), median"
        versus(f"{title}; worst {span(max(times))}", "`check`", statistics.median(times), check)


def pattern_search():
    def forms(limit):
        return {tuple(sorted(shape.mines)) for shape in ambiguity.search_patterns(limit)}

    ours, plain = (timed(search, [11], [7], digest=set) for search in (forms, plain_search))
    if ours.answers != plain.answers:
        raise SystemExit("the two searches found different shapes")
    work = f"Patterns to 11 mines in the plane, {len(ours.answers[0])} shapes"
    versus(work, "the plain search", ours.total, plain.total)


def thin_searches():
    def search(arguments):
        return sum(1 for _ in ambiguity.search_patterns(**arguments))

    whole = timed(search, [{"max_mines": 14}], [{"max_mines": 7}])
    for options, arguments in {
        "--narrow 3 --max-mines 22": {"narrow": 3, "max_mines": 22},
        "--flags 4 --max-mines 14": {"flags": 4, "max_mines": 14},
        "--symmetry C2 --max-mines 14": {"symmetry": "C2", "max_mines": 14},
    }.items():
        thin = timed(search, [arguments], [{"max_mines": 7}], digest=int)
        work = f"`patterns {options}`, {thin.answers[0]:,} shapes"
        versus(work, "the whole search to 14", thin.total, whole.total)


def sweeps():
    def sweep(jobs, trials=2000):
        return ambiguity.sweep(sizes=[(1000, 1000)], densities=[0.06], trials=trials, jobs=jobs)

    sweep(1, 20)
    for jobs in (1, 2):
        seconds = _wall_seconds(partial(sweep, jobs))
        work = f"Sweep of 2000 boards, 1000x1000 at 6%, {jobs} core(s), wall time"
        row(work, span(seconds), f"{2000 / seconds:.0f} boards a second", "")
