#!/usr/bin/env python3
"""Writes docs/api.md from the public headers. Run it at the top of the checkout."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import Header, Item, read_headers

OUTPUT = Path("docs/api.md")
INTRODUCTION = """# API reference

`tools/generators/api_reference.py` writes this page from the public headers, and a
test fails when the two differ. A plugin includes `holm/plugin.h`, and a program
`holm/holm.h`. [Writing plugins](plugins.md) says how the parts fit together.
"""


def without_noise(code: str) -> str:
    """Leaves out export marks, attributes, and the bodies of functions and long macros."""
    code = re.sub(r"^(static inline .*?) \{.*?\}$(?!\n\s|\n\})", r"\1;", code, flags=re.S | re.M)
    code = re.sub(r"^(#define \w+\([^)]*\))(?:.*\\\n)*.*", r"\1", code, flags=re.M)
    code = re.sub(r"\s+(HOLM_PRINTF\(\d\)|__attribute__\(\(\w+\)\));", ";", code)
    if not code.startswith(("HOLM_API ", "HOLM_GETTER ", "static inline ")):
        return code
    return " ".join(re.sub(r"^(HOLM_\w+|static inline) ", "", code).split())


def render_item(header: Header, item: Item) -> str:
    if not item.comment:
        sys.exit(f"{header.path}: this declaration has no comment:\n{item.code}")
    if item.comment.startswith("## "):
        return f"#{item.comment}\n"
    if not item.code:
        return f"{item.comment}\n"
    comment = "".join(f"// {line}".rstrip() + "\n" for line in item.comment.splitlines())
    return f"```c\n{comment}{without_noise(item.code)}\n```\n"


def render(headers: list[Header]) -> Iterator[str]:
    yield INTRODUCTION
    anchors = (re.sub(r"[/.]", "", header.name) for header in headers)
    yield "".join(f"- [{h.name}](#{a})\n" for h, a in zip(headers, anchors, strict=True))
    for header in headers:
        yield f"## {header.name}\n"
        text = "\n".join(render_item(header, item) for item in header.items)
        yield text.replace("```\n\n```c\n", "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether it is current")
    is_check = parser.parse_args().check
    text = "\n".join(render(read_headers(Path())))
    if not is_check:
        OUTPUT.write_text(text)
    elif OUTPUT.read_text() != text:
        print(f"{OUTPUT} is out of date; run tools/generators/api_reference.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
