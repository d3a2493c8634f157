# RUN: python3 %s
"""`holm-plugin install` on packages that are damaged, foreign or oddly named."""

import glob
import hashlib
import io
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

MANIFEST = Path("testdata/plugins/stamp.holm").read_bytes()
LIBRARY = Path("testdata/plugins/stamp.so").read_bytes()


def members(manifest=MANIFEST, name="stamp", version=1):
    sums = [hashlib.sha256(data).hexdigest() for data in (manifest, LIBRARY)]
    index = f"package = {version}\nmanifest-sha256 = {sums[0]}\nlibrary-sha256 = {sums[1]}\n"
    return {"PACKAGE": index.encode(), f"{name}.holm": manifest, f"{name}.so": LIBRARY}


def tar(files, *others):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as writer:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            writer.addfile(info, io.BytesIO(data))
        for info in others:
            writer.addfile(info)
    return archive.getvalue()


def special(name, kind, **fields):
    info = tarfile.TarInfo(name)
    info.type = kind
    for key, value in fields.items():
        setattr(info, key, value)
    return info


class InstallTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        [core] = glob.glob("holm-core-*.tar.gz")
        subprocess.run(["tar", "-xzf", core, "-C", self.root, "--strip-components=1"], check=True)
        self.plugins = self.root / "lib/holm/plugins"

    def snapshot(self):
        return {path: path.lstat().st_mtime_ns for path in self.root.rglob("*")}

    def install(self, *packages):
        with tempfile.TemporaryDirectory() as inbox:
            paths = [Path(inbox, f"{index}.tar.gz") for index in range(len(packages))]
            for path, data in zip(paths, packages, strict=True):
                path.write_bytes(data)
            command = [self.root / "bin/holm-plugin", "install", *paths]
            return subprocess.run(command, cwd=self.plugins, capture_output=True, text=True)

    def assert_refused(self, message, *packages):
        before = self.snapshot()
        result = self.install(*packages)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(message, result.stderr)
        self.assertEqual(self.snapshot(), before)

    def test_a_package_from_another_tar_program_installs(self):
        self.assertEqual(self.install(tar(members())).returncode, 0)
        self.assertEqual((self.plugins / "stamp.so").read_bytes(), LIBRARY)

    def test_names_that_lead_elsewhere(self):
        for name in ("../evil.so", str(self.root / "evil.so"), "sub/evil.holm", "notes.txt"):
            with self.subTest(name):
                self.assert_refused("has no place", tar(members() | {name: b"x"}))
        self.assert_refused("has no place", tar(members(name="../stamp")))
        self.assert_refused("named after it", tar(members(name="other")))
        for key, message in ((b"name = ", "needs letters"), (b"library = ", "named after it")):
            with self.subTest(key):
                self.assert_refused(message, tar(members(MANIFEST.replace(key, key + b"../"))))

    def test_members_that_are_not_plain_files(self):
        files = members()
        del files["stamp.so"]
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE, tarfile.DIRTYPE):
            with self.subTest(kind):
                member = special("stamp.so", kind, linkname="PACKAGE")
                self.assert_refused("not a plain file", tar(files, member))
        self.assert_refused("it lacks", tar(files))

    def test_a_link_in_the_directory_is_replaced_and_not_followed(self):
        victim = self.root / "victim"
        victim.write_text("precious")
        (self.plugins / "stamp.so").symlink_to(victim)
        self.assertEqual(self.install(tar(members())).returncode, 0)
        self.assertEqual(victim.read_text(), "precious")
        self.assertFalse((self.plugins / "stamp.so").is_symlink())

    def test_damage(self):
        self.assert_refused("checksum of stamp.so", tar(members() | {"stamp.so": LIBRARY + b"x"}))
        self.assert_refused("checksum of stamp.holm", tar(members() | {"stamp.holm": b"x"}))
        self.assert_refused("cannot read this as a plugin package", tar(members())[:900])
        self.assert_refused("cannot read this as a plugin package", b"plain text\n" * 100)
        self.assert_refused("not a plugin package", tar({}))

    def test_a_huge_member_is_refused_unread(self):
        header = special("stamp.so", tarfile.REGTYPE, size=1 << 32).tobuf()
        self.assert_refused("far more than a plugin", header + bytes(1024))

    def test_newer_versions(self):
        self.assert_refused("has format 2, but", tar(members(version=2)))
        newer = MANIFEST.replace(b"abi = ", b"abi = 9")
        self.assert_refused("needs ABI 9", tar(members(newer)))

    def test_needs_may_come_in_the_same_command(self):
        needy = tar(members(MANIFEST + b"needs = pass:helper\n"))
        helper = tar(members(MANIFEST.replace(b"stamp", b"helper"), name="helper"))
        self.assert_refused("needs pass:helper", needy)
        self.assertEqual(self.install(needy, helper).returncode, 0)

    def test_one_bad_package_stops_all(self):
        self.assert_refused("has format 2", tar(members()), tar(members(version=2)))
        self.assert_refused("is also in", tar(members()), tar(members()))

    def test_a_capability_that_the_directory_has(self):
        rival = tar(members(MANIFEST + b"provides = dialect:tf\n"))
        self.assert_refused("provides dialect:tf, and so does 'tf'", rival)


if __name__ == "__main__":
    unittest.main()
