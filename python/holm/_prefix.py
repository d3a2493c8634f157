"""The installation that this package belongs to."""

from pathlib import Path

CORE = "lib/libholm.so.1"


def _find() -> Path:
    # However pip installs a wheel, its data is in a directory above its packages.
    here = Path(__file__)
    for directory in [*here.absolute().parents, *here.resolve().parents]:
        if (directory / CORE).exists():
            return directory
    raise ImportError(f"no directory above {here.parent} has {CORE}; install Holm with pip")


PREFIX = _find()
"""The directory with Holm's `bin`, `include` and `lib`."""
