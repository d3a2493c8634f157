"""Makes an installed tree need only the C and C++ run-time libraries.

    bundle.py PREFIX

Debian's static Abseil and protobuf cannot be linked into a shared object. So their shared
libraries are copied into the tree, under names that no other library in a process has.
"""

import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

BUNDLED = re.compile(r"lib(absl_\w+|protobuf|z)\.so")
CORE = "libholm.so.1"
RUNTIME = "lib/holm/runtime"
NOTICES = "share/doc/holm/runtime"

# A host's protobuf may be of any version, and its symbols would win over the bundled ones.
# Abseil's have their release in their names. The hash of an ELF symbol takes each byte times 33,
# so one more in a byte and 33 less in the next leave a library's hash table valid.
PUBLIC_WORD, PRIVATE_WORD = b"protobuf", b"qQotobuf"


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def dynamic_strings(elf: bytes) -> slice:
    """Where the names of the dynamic symbols and of the needed libraries are."""
    dynamic_symbols = 11
    (start,) = struct.unpack_from("<Q", elf, 0x28)
    size, count = struct.unpack_from("<HH", elf, 0x3A)
    sections = [struct.unpack_from("<4xI16xQQI", elf, start + i * size) for i in range(count)]
    link = next(link for kind, _, _, link in sections if kind == dynamic_symbols)
    _, offset, length, _ = sections[link]
    return slice(offset, offset + length)


def needed_libraries(path: Path) -> list[str]:
    elf = path.read_bytes()
    names = elf[dynamic_strings(elf)].decode().split("\0")
    return [name for name in names if name == CORE or BUNDLED.match(name)]


def rename_symbols(path: Path) -> None:
    elf = bytearray(path.read_bytes())
    strings = dynamic_strings(bytes(elf))
    elf[strings] = b"\0".join(
        name if name.startswith(b"lib") else name.replace(PUBLIC_WORD, PRIVATE_WORD)
        for name in elf[strings].split(b"\0")
    )
    path.write_bytes(elf)


def private_name(library: str) -> str:
    return library.replace("lib", "libholm-", 1)


def relink(prefix: Path, path: Path) -> None:
    needed = needed_libraries(path)
    rename_symbols(path)
    for library in filter(BUNDLED.match, needed):
        run("patchelf", "--replace-needed", library, private_name(library), path)
    homes = [os.path.relpath(prefix / home, path.parent) for home in (RUNTIME, "lib")]
    search_path = ":".join(f"$ORIGIN/{home}" for home in homes)
    # Unlike a RUNPATH, this goes before LD_LIBRARY_PATH, where another Holm may be.
    run("patchelf", "--force-rpath", "--set-rpath", search_path, path)


def copy_notices(prefix: Path, libraries: list[Path]) -> None:
    """Copies the licences of the libraries, on a system that can tell where they are."""
    if not libraries or not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{library.resolve().name}" for library in libraries]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.exists():
            (prefix / NOTICES).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notice, prefix / NOTICES / package)


def bundle(prefix: Path) -> None:
    objects = [path for path in sorted(prefix.rglob("*.so*")) if not path.is_symlink()]
    users = [path for path in objects if needed_libraries(path)]
    found = re.findall(r"(\S+) => (/.*) \(", run("ldd", *users))
    libraries = {name: Path(path) for name, path in found if BUNDLED.match(name)}
    for name, original in libraries.items():
        copy = prefix / RUNTIME / private_name(name)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(original, copy)
        copy.chmod(0o755)
        relink(prefix, copy)
        run("patchelf", "--set-soname", copy.name, copy)
    for path in users:
        relink(prefix, path)
    copy_notices(prefix, list(libraries.values()))


if __name__ == "__main__":
    bundle(Path(sys.argv[1]))
