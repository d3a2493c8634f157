"""Running holm-opt, which writes all files.

To keep an output whole and as private as its input, it sets the umask and handles signals. A
library may do neither in its host.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterable

from holm._context import Path
from holm._diagnostics import Diagnostic, deliver
from holm._prefix import PREFIX

# With the line of the input and the caret, if they follow.
DIAGNOSTIC = re.compile(
    r"^(?:holm-opt: )?(?:(.*?): )??(error|warning|remark|note): (.*)\n(?:.*\n\s*\^\n)?", re.M
)


def convert(source: Path, flags: Iterable[str], output: Path) -> None:
    names = [os.path.join(".", path) if path == "-" else path for path in (output, source)]
    result = subprocess.run(
        [PREFIX / "bin/holm-opt", *flags, "-o", names[0], "--", names[1]],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="surrogateescape",
        check=False,
    )
    diagnostics = [
        Diagnostic(severity, message, location)
        for location, severity, message in DIAGNOSTIC.findall(result.stderr)
    ]
    if result.returncode and not diagnostics:
        diagnostics = [Diagnostic("error", f"holm-opt ended with status {result.returncode}")]
    if rest := DIAGNOSTIC.sub("", result.stderr):
        print(rest, end="", file=sys.stderr)
    deliver(diagnostics, result.returncode == 0)
