"""Makes a wheel of a release archive, and prints its path.

    ./bazelw run //python:wheel -- DIRECTORY

The package goes among Python's packages, and all else into the environment's own prefix. So that
is an installation like any other, whose programs start without Python.
"""

import base64
import hashlib
import os
import stat
import sys
import sysconfig
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

PACKAGES = "lib/holm/python/"
METADATA = """Metadata-Version: 2.1
Name: holm
Version: {version}
Summary: The graph transformations of TensorFlow's MLIR compiler, without TensorFlow
License: Apache-2.0
Classifier: Typing :: Typed
Requires-Python: >=3.10
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""
WHEEL = "Wheel-Version: 1.0\nGenerator: holm\nRoot-Is-Purelib: false\nTag: {tag}\n"

Member = tuple[str, int, bytes]


def members_of(archive: Path, data: str) -> Iterator[Member]:
    with tarfile.open(archive) as tar:
        for item in tar:
            path = item.name.partition("/")[2]
            name = path.removeprefix(PACKAGES) if path.startswith(PACKAGES) else f"{data}/{path}"
            if item.issym():
                # A wheel has no links. The only one is for the linker, which also takes a script.
                yield name, 0o644, f"INPUT({item.linkname})\n".encode()
            elif file := tar.extractfile(item):
                yield name, item.mode, file.read()


def record_of(members: list[Member], own_name: str) -> Member:
    lines = [f"{own_name},,\n"]
    for name, _, content in members:
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        lines.append(f"{name},sha256={digest},{len(content)}\n")
    return own_name, 0o644, "".join(lines).encode()


def write_wheel(archive: Path, directory: Path) -> Path:
    stem = archive.name.removesuffix(".tar.gz")
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    info = f"{stem}.dist-info"
    members = [
        *members_of(archive, f"{stem}.data/data"),
        (f"{info}/METADATA", 0o644, METADATA.format(version=stem.partition("-")[2]).encode()),
        (f"{info}/WHEEL", 0o644, WHEEL.format(tag=tag).encode()),
    ]
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / f"{stem}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, mode, content in [*members, record_of(members, f"{info}/RECORD")]:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | mode) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: ./bazelw run //python:wheel -- DIRECTORY")
    print(
        write_wheel(Path(sys.argv[1]), Path(os.getenv("BUILD_WORKING_DIRECTORY", ""), sys.argv[2]))
    )
