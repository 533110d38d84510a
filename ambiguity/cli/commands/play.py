"""`ambiguity play`."""

import os
import re
from typing import Annotated

from typer import Argument, Option

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.layout import STANDARD_SIZES, Layout
from ambiguity.board.state import EXPLODED, FLAG, HIDDEN, SHOWN_MINE, State
from ambiguity.cli import options as o
from ambiguity.cli.inputs import Loader, one_source, reads_boards
from ambiguity.cli.output import message_for, note, say, show
from ambiguity.formats.reading import Reading, as_layout
from ambiguity.formats.recogniser import is_link
from ambiguity.game.generation import generate
from ambiguity.game.rules import FirstClick, Game
from ambiguity.inference.analysis import analyze
from ambiguity.reasons.explanation import explain
from ambiguity.render.views import of_explanation, of_state
from ambiguity.reports.explanation import lines, must_i_guess
from ambiguity.support.errors import AmbiguityError, InputError

_HELP = "R C opens a cell, f R C flags, c R C chords, h hints, g asks 'must I guess?', q quits"
_MOVE = re.compile(r"([a-z]*)[ (]*(\d{1,9})[ ,]+(\d{1,9})\)?")


def _hint(state: State) -> None:
    if not analyze(state).safe:
        say("No cell is safe, so there is no hint: you must guess.")
        return
    result = explain(state)
    show(of_explanation(result))
    say(*lines(result))


def _replayed(layout: Layout, state: State) -> Game:
    game = Game.from_layout(layout)
    game.reveal_all(cells_of((state.cells < HIDDEN) | (state.cells == EXPLODED)))
    if game.status == "playing":
        for flag in cells_of(state.cells == FLAG):
            game.flag(flag)
    return game


def _game_in(reading: Reading, start: Cell | None, move: int | None) -> Game:
    """Go on from the input's position or, if it has none that is unfinished, from the start."""
    layout = as_layout(reading, start)
    if start is None and reading.layout is not None and reading.state is not None:
        if (game := _replayed(layout, reading.state)).status == "playing":
            return game
        if move is not None:
            raise InputError(f"the game is {game.status} after move {move:,}: name an earlier one")
        note("that game is over, so it starts again; --move N goes on after move N")
    game = Game.from_layout(layout)
    game.reveal_all(filter(None, [layout.start]))
    if game.status == "lost":
        raise InputError("the first click is on a mine: name another with --start")
    return game


def _no_guess_game(game: Game, start: Cell) -> Game:
    state = game.state
    board = generate(
        width=state.width, height=state.height, total=state.total or 0, start=start, seed=game.seed
    )
    generated = Game.from_layout(board.layout)
    for flag in cells_of(state.cells == FLAG):
        generated.flag(flag)
    return generated


def _turn(game: Game, line: str, no_guess: bool) -> Game:
    if line in ("h", "hint", "g", "guess") and (game.state.cells >= HIDDEN).all():
        say("Open any cell first: there are no clues yet.")
    elif line in ("h", "hint"):
        _hint(game.state)
    elif line in ("g", "guess"):
        say(must_i_guess(game.state))
    elif move := _MOVE.fullmatch(line):
        action, cell = move[1][:1] or "o", (int(move[2]), int(move[3]))
        if action not in "orfc":
            raise InputError(_HELP)
        if no_guess and game.layout is None and action in "or":
            game = _no_guess_game(game, cell)
        {"f": game.flag, "c": game.chord}.get(action, game.reveal)(cell)
        _show(game)
    else:
        say(_HELP)
    return game


def _show(game: Game) -> None:
    state = game.state
    if game.layout is not None and game.status == "lost":
        state = state.with_cells(game.layout.mask & (state.cells == HIDDEN), SHOWN_MINE)
    show(of_state(state))
    endings = {"won": "You won.", "lost": "You opened a mine, and lost."}
    flags = int((state.cells == FLAG).sum())
    say(endings.get(game.status, f"{flags} of {state.total} mines flagged."))


def _play(game: Game, no_guess: bool) -> None:
    _show(game)
    while game.status == "playing":
        try:
            line = input("> ").strip().lower()
            if line in ("q", "quit"):
                return
            game = _turn(game, line, no_guess)
        except EOFError:
            return
        except AmbiguityError as error:
            say(message_for(error))


@reads_boards("start", "move")
def command(
    load: Loader,
    input: Annotated[
        str, Argument(metavar="SIZE|INPUT", help="A size such as expert, or a layout or a replay.")
    ] = "beginner",
    seed: o.Seed = None,
    no_guess: Annotated[bool, Option("--no-guess", help="A board that logic can finish.")] = False,
    first_click: Annotated[
        FirstClick, Option(help="What the first click is promised.")
    ] = "opening",
) -> None:
    """Play in the terminal, with hints that give their reason.

    Example: ambiguity play intermediate --no-guess

    Example: ambiguity play lost.avf --move 40
    """
    if no_guess and first_click != "opening":
        raise InputError("--no-guess boards always start with an opening")
    if input == "-":
        raise InputError("the moves are read from standard input, so name a file for the board")
    if input in STANDARD_SIZES or not (os.path.exists(input) or is_link(input) or "." in input):
        if load.start or load.move is not None:
            raise InputError("--start and --move need a layout or a replay, not a size")
        game = Game.of_size(input, first_click=first_click, seed=seed)
        say(f"Seed {game.seed}. {_HELP}.")
    elif no_guess or seed is not None or first_click != "opening":
        raise InputError("--seed, --no-guess and --first-click need a size: this board is laid")
    elif load.start and load.move is not None:
        raise InputError("--start and --move contradict each other")
    else:
        reading = load.reading(one_source(input), wants_layout=True)
        game = _game_in(reading, load.one_start(), load.move)
        say(f"{_HELP}.")
    _play(game, no_guess)
