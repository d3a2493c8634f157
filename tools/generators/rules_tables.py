"""Writes docs/ops.md, which lists the ops that have a shape rule, a kernel or a simpler form."""

import re
import textwrap

from generated import ROOT, run

TABLE = re.compile(r"^static const \w+ (?:RULES|KERNELS|SETS)\[\] = \{(.*?)\};$", re.M | re.S)
# The strings that a row starts with, in braces or as the first argument of a macro.
ROW = re.compile(r'(?:^|,)\s*(?:\{|[A-Z]+\()((?:\s*"[\w ]+")+)')

PAGE = """\
# Ops that Holm knows

These are the ops in the tables of `plugins/rules/`. Any other keeps its types and is not folded,
unless [a plugin](plugins.md#rules-for-ops) gives it a rule.

## A shape rule and a kernel ({num_kernels} ops)

{kernels}

## A shape rule only ({num_shapes} ops)

{shapes}

## A simpler form under `--canonicalize` ({num_patterns} ops)

{patterns}
"""


def ops_of(plugin: str) -> set[str]:
    """The ops that the tables of one plugin under plugins/rules name."""
    ops: set[str] = set()
    for path in (ROOT / "plugins/rules" / plugin).glob("*.c"):
        for table in TABLE.findall(re.sub(r"//.*", "", path.read_text())):
            for names in ROW.findall(table):
                ops.update("".join(re.findall(r'"(.*?)"', names)).split())
    return ops


def listed(ops: set[str]) -> str:
    return textwrap.fill(" ".join(f"`{op}`" for op in sorted(ops)), 100)


def page() -> str:
    kernels, patterns = ops_of("tf_kernels"), ops_of("tf_patterns")
    shapes = ops_of("tf_shapes") - kernels
    return PAGE.format(
        num_kernels=len(kernels),
        kernels=listed(kernels),
        num_shapes=len(shapes),
        shapes=listed(shapes),
        num_patterns=len(patterns),
        patterns=listed(patterns),
    )


if __name__ == "__main__":
    run(lambda: {ROOT / "docs/ops.md": page()}, __doc__)
