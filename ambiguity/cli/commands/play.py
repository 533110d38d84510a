"""`ambiguity play`."""

import re
from typing import Annotated

from typer import Option

from ambiguity.board.cells import Cell, cells_of
from ambiguity.board.state import FLAG, HIDDEN, SHOWN_MINE, State, with_cells
from ambiguity.cli import options as o
from ambiguity.cli.advice import message_for
from ambiguity.cli.output import say, show
from ambiguity.game.generation import generate
from ambiguity.game.rules import Game
from ambiguity.render.views import of_explanation, of_state
from ambiguity.reports.explanation import hint_for, must_i_guess
from ambiguity.support.errors import AmbiguityError, InputError

_HELP = "R C opens a cell, f R C flags, c R C chords, h hints, g asks 'must I guess?', q quits"
_MOVE = re.compile(r"([a-z]*)[ (]*(\d{1,9})[ ,]+(\d{1,9})\)?")


def _hint(state: State) -> None:
    hint = hint_for(state)
    if hint.explanation is not None:
        show(of_explanation(hint.explanation))
    say(*hint.lines)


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
    if line in ("h", "hint", "g", "guess") and game.layout is None:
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
        state = with_cells(state, game.layout.mask & (state.cells == HIDDEN), SHOWN_MINE)
    show(of_state(state))
    endings = {"won": "You won.", "lost": "You opened a mine, and lost."}
    flags = int((state.cells == FLAG).sum())
    say(endings.get(game.status, f"{flags} of {state.total} mines flagged."))


def command(
    size: o.GameSize = "beginner",
    seed: o.Seed = None,
    no_guess: Annotated[bool, Option("--no-guess", help="A board that logic can finish.")] = False,
    first_click: Annotated[
        str, Option(metavar="RULE", help="opening, safe or unprotected.")
    ] = "opening",
) -> None:
    """Play in the terminal, with hints that give their reason.

    Example: ambiguity play intermediate --no-guess
    """
    if no_guess and first_click != "opening":
        raise InputError("--no-guess boards always start with an opening")
    game = Game.of_size(size, first_click=first_click, seed=seed)
    say(f"Seed {game.seed}. {_HELP}.")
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
