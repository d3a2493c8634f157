"""Diagnostics, as exceptions and warnings."""

import inspect
import logging
import warnings
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """One message from Holm."""

    severity: str
    """Which of "error", "warning", "remark" and "note" it is."""
    message: str
    location: str = ""
    """Such as "model.mlir:3:5", or the name of a node."""

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.location, self.severity, self.message]))


class HolmError(Exception):
    """Holm refused an input or a flag, or a pass failed."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class HolmWarning(UserWarning):
    """A warning from Holm, with its notes."""


class StaleHandleError(ReferenceError):
    """An op, a block or a value was erased, or passes have run since it was fetched."""


def _level_of_caller() -> int:
    level, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def deliver(diagnostics: Sequence[Diagnostic], ok: object) -> None:
    """Raises them unless `ok`. Otherwise warnings are given, and remarks are logged."""
    if not ok:
        raise HolmError(diagnostics)
    groups: list[list[Diagnostic]] = []
    for diagnostic in diagnostics:
        if diagnostic.severity != "note" or not groups:
            groups.append([])
        groups[-1].append(diagnostic)
    for group in groups:
        text = "\n".join(map(str, group))
        if group[0].severity in ("remark", "note"):
            logging.getLogger("holm").info("%s", text)
        else:
            warnings.warn(text, HolmWarning, stacklevel=_level_of_caller())
