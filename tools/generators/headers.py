"""Splits Holm's public headers into their commented declarations.

This relies on the layout that clang-format gives them, and is no C parser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INCLUDE_DIRS = ("core/include", "plugins/sdk/include")
_PLUMBING = re.compile(r"#(include|if|else|endif)|#define \w+_H_$|HOLM_(BEGIN|END)_DECLS$")


@dataclass(frozen=True)
class Item:
    """Declarations that no blank line separates, with the comment above them."""

    comment: str
    code: str


@dataclass(frozen=True)
class Header:
    name: str  # As in an #include.
    path: Path
    items: list[Item]  # The first is the header's own comment.


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines: list[str] = []
    depth = 0
    for line in [*text.splitlines(), ""]:
        if line or depth:
            lines.append(line)
            code = "" if line.startswith("#") else line.partition("//")[0]
            depth += code.count("{") - code.count("}")
        elif lines:
            yield lines
            lines = []


def _item(lines: list[str]) -> Item:
    count = next((i for i, line in enumerate(lines) if not line.startswith("//")), len(lines))
    comment = "\n".join(line.removeprefix("//").removeprefix(" ") for line in lines[:count])
    return Item(comment, "\n".join(line for line in lines[count:] if not _PLUMBING.match(line)))


def read_headers(root: Path) -> list[Header]:
    headers = []
    for directory in INCLUDE_DIRS:
        for path in sorted((root / directory).rglob("*.h")):
            items = [_item(lines) for lines in _paragraphs(path.read_text())]
            name = str(path.relative_to(root / directory))
            headers.append(Header(name, path, [i for i in items if i.comment or i.code]))
    return headers
