"""Notice that a user's function has changed, so that its old results are not used again."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType

_PLAIN = (int, float, str, bytes, type(None))


def _file_of(function: FunctionType) -> bytes:
    path = Path(function.__globals__.get("__file__") or "")
    return path.read_bytes() if path.is_file() else b""


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _variables_of(function: FunctionType) -> Iterator[object]:
    """Yield the values that a function takes from around it."""
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents
    for name in _names_in(function.__code__):
        value = function.__globals__.get(name)
        # Other modules' functions are left out, or this would walk through whole libraries.
        if not callable(value) or getattr(value, "__module__", None) == function.__module__:
            yield value


def _parts_of(value: object) -> list[object]:
    """Return what decides the behaviour of a value that is not plain."""
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, partial):
        return [value.func, value.args, *value.keywords.items()]
    if isinstance(value, MethodType):
        return [value.__func__, *_attributes_of(value.__self__)]
    if isinstance(value, FunctionType):
        defaults = [value.__defaults__, *(value.__kwdefaults__ or {}).items()]
        return [_file_of(value), value.__code__, *defaults, *_variables_of(value)]
    if callable(value):
        return [type(value).__call__, *_attributes_of(value)]
    return []


def _attributes_of(value: object) -> list[object]:
    return list(getattr(value, "__dict__", {}).items())


def _traits(value: object, seen: dict[int, object]) -> Iterator[str]:
    if isinstance(value, _PLAIN):
        yield repr(value)
    elif not (callable(value) and id(value) in seen):
        seen[id(value)] = value  # Held, so that no other value takes its id.
        for part in _parts_of(value):
            yield from _traits(part, seen)


def fingerprint(function: Callable[..., object]) -> str:
    """Return a digest of a function's file, its code, and the numbers and text bound to it.

    It is blind to other files, and to lists, arrays and the like, which may well be caches.

    >>> fingerprint(partial(round, ndigits=1)) == fingerprint(partial(round, ndigits=2))
    False
    """
    return hashlib.sha256("\n".join(_traits(function, {})).encode()).hexdigest()[:12]
