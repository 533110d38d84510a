"""Review a game: was the loss avoidable, and which guesses were needless?"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

import numpy as np

from ambiguity.board.cells import Cell, dilate, mask_of, touching_groups
from ambiguity.board.layout import Layout
from ambiguity.board.state import EXPLODED, HIDDEN, State, known_mines, refuse_a_part
from ambiguity.formats.choices import Choices, symbol_codes
from ambiguity.formats.parsing import file_bytes, reading_from
from ambiguity.formats.reading import Reading
from ambiguity.formats.record import Action, Record
from ambiguity.game.rules import Game
from ambiguity.guessing.advice.choosing import Effort, valid_effort
from ambiguity.guessing.review.boards import fatal_cells, with_fatal_click, with_its_total
from ambiguity.guessing.review.moves import MoveKind, ReviewedMove, Reviewer
from ambiguity.guessing.review.nearby import NearbyLogic
from ambiguity.inference.analysis import Verdict
from ambiguity.inference.engines import InconsistentError
from ambiguity.inference.probabilities import MAX_MEMORY_MB
from ambiguity.support.arrays import Mask
from ambiguity.support.deadline import Deadline
from ambiguity.support.errors import InputError, Remedy, valid_density, whole_number
from ambiguity.support.notebook import Pictured

LOST_SYMBOLS = {"X": "exploded"}
"""What a typed grid leaves in doubt, until it is known to show a lost game."""


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


class Loss(StrEnum):
    FORCED = "forced"
    AVOIDABLE = "avoidable"


@dataclass(frozen=True)
class Review(Pictured):
    """The answer of `review`."""

    outcome: Outcome
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    """The moves that opened cells. A lone board shows only a fatal one."""
    state: State
    """The last position, with the total that was used."""
    whole_game: bool
    """Whether the moves were given, and not just a board."""
    layout: Layout | None
    """The mines, if they are known."""
    density: float | None = None

    @property
    def total(self) -> int | None:
        return self.state.total

    @property
    def fatal_move(self) -> ReviewedMove | None:
        return self.moves[-1] if self.outcome is Outcome.LOST else None

    @property
    def loss(self) -> Loss | None:
        """Forced exactly if the fatal move was the first, or a forced guess."""
        if self.fatal_move is None:
            return None
        blameless = self.fatal_move.kind in (MoveKind.FIRST, MoveKind.FORCED_GUESS)
        return Loss.FORCED if blameless else Loss.AVOIDABLE

    @property
    def summary(self) -> str:
        """The answer to "was my loss avoidable?", in a sentence."""
        from ambiguity.reports.review import headline

        return headline(self)

    @property
    def needless_guesses(self) -> tuple[ReviewedMove, ...]:
        return tuple(move for move in self.moves if move.kind is MoveKind.NEEDLESS_GUESS)

    @property
    def three_bv(self) -> int | None:
        """The fewest clicks that win without chords, if the mines are known."""
        return None if self.layout is None else three_bv(self.layout.mask)


def _position(record: Record, count: int, total: int | None) -> State:
    return record.state_after(count).with_total(total)


def _moves(reviewer: Reviewer, record: Record, total: int | None) -> Iterator[ReviewedMove]:
    nearby = NearbyLogic(record)
    for number, (action, clicked, opens) in enumerate(record.moves, start=1):
        if not opens:
            continue
        reviewer.deadline.check()
        exploded = [cell for cell in opens if record.layout.mask[cell]]
        position = partial(_position, record, number - 1, total)
        if not exploded and all(nearby.proves_safe(cell, number) for cell in opens):
            cell, kind = opens[0], MoveKind.SAFE
        else:
            cell, kind = reviewer.judged(position(), opens, exploded)
        chord = clicked if action is Action.CHORD else None
        yield ReviewedMove(number, cell, kind, opens, bool(exploded), chord, position, reviewer)
        if exploded:
            return


def _review_game(
    reviewer: Reviewer, game: Record | Game, total: int | None, use_total: bool
) -> Review:
    if isinstance(game, Game):
        if game.layout is None:
            state = game.state if use_total else game.state.with_total(None)
            return Review(Outcome.UNFINISHED, (), state, whole_game=True, layout=None)
        game = Record(game.layout, game.moves, sweeps_flags=True)
    if total not in (None, game.layout.total):
        raise InputError(f"the game has a total of {game.layout.total:,}, not {total!r}")
    total = game.layout.total if use_total else None
    moves = tuple(_moves(reviewer, game, total))
    last = _position(game, len(game.moves), total)
    if moves and moves[-1].fatal:
        outcome = Outcome.LOST
    elif ((last.cells < HIDDEN) | game.layout.mask).all():
        outcome = Outcome.WON
    else:
        outcome = Outcome.UNFINISHED
    return Review(outcome, moves, last, whole_game=True, layout=game.layout)


def _review_board(reviewer: Reviewer, board: State) -> Review:
    refuse_a_part(board, "a review")
    hindsight = reviewer.analysis_of(board.with_total(board.total))
    if hindsight.verdict is Verdict.INCONSISTENT:
        raise InconsistentError(
            "the board is inconsistent even without its flags, so it has no review",
            remedies=[Remedy("see why", "analyze")],
        )
    layout = None
    if not hindsight.undetermined:
        certain = mask_of(hindsight.certain_mines, board.cells.shape)
        layout = Layout(known_mines(hindsight.state.cells) | certain)
    if hindsight.verdict is Verdict.SOLVED:
        return Review(Outcome.WON, (), board, whole_game=False, layout=layout)
    if not (exploded := fatal_cells(board)):
        return Review(Outcome.UNFINISHED, (), board, whole_game=False, layout=layout)
    if not (hindsight.safe or hindsight.undetermined) and (board.cells < HIDDEN).any():
        raise InputError(
            "every empty cell is open, so the game uncovered the board when it was lost, "
            "and what could be seen before is unknown"
        )
    position = partial(board.with_cells, board.cells >= EXPLODED, HIDDEN)
    cell, kind = reviewer.judged(position(), exploded, exploded)
    move = ReviewedMove(None, cell, kind, exploded, True, None, position, reviewer)
    return Review(Outcome.LOST, (move,), board, whole_game=False, layout=layout)


def source_in(reading: Reading) -> Record | State:
    """Return what there is to review in an input: its moves, or else its board."""
    if reading.record is not None:
        return reading.record
    if reading.state is None:
        raise InputError("this is a layout, and a review needs a replay, a save or a lost board")
    return reading.state


def review(
    source: str | os.PathLike[str] | bytes | State | Game | Record,
    *,
    total: int | None = None,
    use_total: bool = True,
    cell: Cell | None = None,
    effort: Effort = "normal",
    density: float | None = None,
    max_memory_mb: int = MAX_MEMORY_MB,
    timeout: float | None = None,
) -> Review:
    """Judge each move of a game by what could be seen then. No flag is trusted.

    `source` is a `Game`, a lost `State`, or the path or bytes of a replay, a save or a board.
    `total` replaces a board's own, and `cell` names its fatal click if it does not show that.
    The other arguments are those of `advise`. A position that is too wide to count still gets
    its kind, but no chances. A board without a total is refused if one could change its verdict.

    >>> result = review(State([[10, 10, 15], [1, 2, 1]]))
    >>> str(result.loss), str(result.fatal_move.kind), result.fatal_move.advised
    ('avoidable', 'certain-mine', (0, 1))
    """
    if isinstance(source, str | os.PathLike):
        source = file_bytes(source)
    game: Record | State | Game
    if isinstance(source, bytes):
        has_total = total is not None or density is not None or not use_total
        choices = Choices(symbol_codes(None, LOST_SYMBOLS), has_total=has_total)
        game = source_in(reading_from(source, None, choices))
    elif isinstance(source, State | Game | Record):
        game = source
    else:
        raise InputError(f"expected a path, bytes, a State or a Game, not {type(source).__name__}")
    if density is not None:
        density, use_total = valid_density(density), False
    if total is not None and not use_total:
        raise InputError("a total was given, but with a density or use_total=False none is used")
    memory_mb = whole_number(max_memory_mb, "the memory cap", 1)
    reviewer = Reviewer(Deadline(timeout), valid_effort(effort), density, memory_mb)
    with reviewer.time_left.spending():
        if isinstance(game, State):
            board = game if cell is None else with_fatal_click(game, cell)
            if total is not None or not use_total:
                board = board.with_total(total)
            elif board.total is None:
                board = with_its_total(board)
            judged = _review_board(reviewer, board)
        elif cell is not None:
            raise InputError("a fatal click can be named only on a board: a game has its own moves")
        else:
            judged = _review_game(reviewer, game, total, use_total)
    return replace(judged, density=density)


def three_bv(mines: Mask) -> int:
    """Return the 3BV: the fewest clicks that win without chords.

    That is one for each opening, and one for each clue that lies in none.

    >>> three_bv(np.array([[False, False, True, False]]))
    2
    """
    zeros = ~dilate(mines)
    _, openings = touching_groups(zeros)
    return openings + int(np.count_nonzero(~mines & ~dilate(zeros)))
