"""Answer for one board in full, or for many with a row each."""

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

from ambiguity.cli.inputs import Loader, Source
from ambiguity.cli.output import PictureFile, draw, message_for, say, say_json, show, status_for
from ambiguity.render.scene import Scene
from ambiguity.support.errors import AmbiguityError, InputError

T = TypeVar("T")


class Report(NamedTuple, Generic[T]):
    """A result, and the function for each of its forms. Only those that are wanted are called."""

    result: T
    row: Callable[[T], str]
    as_json: Callable[[T], dict[str, Any]]
    lines: Callable[[T], Iterable[str]]
    scene: Callable[[T], Scene]
    status: int = 0
    headline: str | None = None  # Goes above the board.
    picture: Callable[[T], Scene] | None = None  # For a file, if that can hold more than `scene`.
    tags: Callable[[T], list[str]] = lambda _: []  # What a summary of many answers counts.


def present(report: Report[T], name: str, as_json: bool, picture: PictureFile | None) -> int:
    result = report.result
    if as_json:
        say_json(report.as_json(result))
    else:
        if report.headline is not None:
            say(report.headline, "")
        show(report.scene(result))
        say("", *report.lines(result))
    if picture is not None:
        scene = (report.picture or report.scene)(result)
        draw(scene, picture, f"{os.path.basename(name)}: {report.row(result)}")
    return report.status


def answer_each(
    inputs: Sequence[str],
    load: Loader,
    answer: Callable[[Source], Report[T]],
    as_json: bool,
    picture: PictureFile | None,
    summary: Callable[[list[list[str]]], Iterable[str]] = lambda _: (),
) -> int:
    """Return the highest exit status that any board gives. The `summary` follows the rows."""
    sources = load.sources(inputs)
    first = list(islice(sources, 2))
    if len(first) == 1 and not os.path.isdir(inputs[0]):
        return present(answer(first[0]), first[0].name, as_json, picture)
    if picture is not None:
        raise InputError("--picture takes one board, and the input holds several")
    status, tags = 0, []
    for source in chain(first, sources):
        try:
            report = answer(source)
            row, fields = (
                report.row(report.result),
                report.as_json(report.result) if as_json else {},
            )
            status = max(status, report.status)
            tags.append(report.tags(report.result))
        except AmbiguityError as error:
            row, fields = f"error: {message_for(error)}", {"error": message_for(error)}
            status = max(status, status_for(error))
        if as_json:
            say_json({"input": source.name, **fields})
        else:
            say(f"{source.name}  {row}")
    if not as_json:
        say(*summary(tags))
    return status
