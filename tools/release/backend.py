"""What pip calls to build Holm from its source. Bazel does the work.

HOLM_BAZEL_FLAGS may hold more flags for the build, such as a --disk_cache.
"""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path


class UnsupportedOperation(Exception):
    """The name that build front ends look for."""


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # No server and no output outlives a checkout that pip is about to remove.
    with tempfile.TemporaryDirectory() as output_base:
        command = ["./bazelw", "--batch", f"--output_base={output_base}", "run"]
        command += ["--symlink_prefix=/", *shlex.split(os.getenv("HOLM_BAZEL_FLAGS", ""))]
        command += ["//python:wheel", "--", os.path.abspath(wheel_directory)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return Path(output.splitlines()[-1]).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("Holm's source is its git repository; build a wheel")
