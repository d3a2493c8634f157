# RUN: PYTHONPATH=%S python3 -B %s
"""No run loses a file, opens one to more people, or gives one a name that lies."""

import gzip
import itertools
import os
import shutil
import stat
import struct
import subprocess
import unittest
from pathlib import Path

from models import GRAPH, SAVED_MODEL, TEXT, ToolTest, models, read, snapshot, write

STAMP = str(next(Path.cwd().glob("testdata/plugins/**/stamp.so")))
REPRODUCER = "--mlir-pass-pipeline-crash-reproducer"
SHARD = "variables/variables.data-0000%d-of-0000%d"
ACL = "system.posix_acl_access"
STRANGER = 1234


def saved_model(name, files):
    write(f"{name}/saved_model.pbtxt", SAVED_MODEL)
    for path, content in files.items():
        write(f"{name}/{path}", content)
    return name


def files_in(directory):
    return {
        str(path.relative_to(directory)): path.read_bytes()
        for path in Path(directory).rglob("*")
        if path.is_file()
    }


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def access(path):
    return os.stat(path).st_uid, os.stat(path).st_gid, mode(path)


def can_give_away():
    try:
        os.chown(write("gift", b""), STRANGER, STRANGER)
    except OSError:
        return False
    return True


class OutputTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.umask, os.umask(0o022))

    def refuse_harmlessly(self, message, *command, **options):
        before = snapshot()
        self.refuse(message, *command, **options)
        self.assertEqual(snapshot(), before, command)


class DirectoryTest(OutputTest):
    def setUp(self):
        super().setUp()
        parts = {"variables/variables.index": b"new", SHARD % (0, 1): b"new", "assets/a": b"new"}
        self.opt(saved_model("in", parts), "-o", "fresh/")
        self.fresh = files_in("fresh")

    def test_the_old_model_goes_and_the_rest_stays(self):
        old = ["saved_model.pb", "keras_metadata.pb", "debug/saved_model_debug_info.pb"]
        old += ["fingerprint.pb", "variables/variables.index", SHARD % (0, 2), SHARD % (1, 2)]
        own = ["notes.txt", ".git/HEAD", "variables/README", "assets/mine", "debug/log"]
        for count in range(len(own) + 1):
            kept = dict.fromkeys(own[:count], b"mine")
            out = saved_model(f"out{count}", dict.fromkeys([*old, "assets/a"], b"old") | kept)
            self.opt("in", "-o", out)
            self.assertEqual(files_in(out), self.fresh | kept)
        self.assertEqual(list(Path().rglob(".holm*")), [])

    def test_variables_go_even_if_the_new_model_has_none(self):
        self.opt(saved_model("bare", {}), "-o", "fresh")
        self.assertEqual(sorted(files_in("fresh")), ["assets/a", "saved_model.pbtxt"])

    def test_nothing_is_written_through_a_link(self):
        write("shared/variables.index", b"shared")
        os.symlink("../shared", saved_model("out", {}) + "/variables")
        self.opt("in", "-o", "out")
        self.assertEqual(files_in("out"), self.fresh)
        self.assertEqual(files_in("shared"), {"variables.index": b"shared"})

    def test_a_file_beside_the_input_replaces_none_of_the_user(self):
        write("in/notes.txt", b"theirs")
        command = ["holm-opt", "in", "-o", saved_model("out", {"notes.txt": b"mine"})]
        self.refuse("warning: .*keeps its own 'notes.txt'", *command, status=0)
        self.assertEqual(files_in("out"), self.fresh | {"notes.txt": b"mine"})

    def test_files_without_a_model_are_not_taken_for_one(self):
        for number, path in enumerate(["variables/variables.index", SHARD % (1, 2), "assets/a"]):
            write(f"out{number}/{path}", b"mine")
            self.refuse_harmlessly(f"'{path}' here is no", "holm-opt", "in", "-o", f"out{number}")

    def test_the_current_directory(self):
        os.mkdir("here")
        os.chdir("here")
        for _ in range(2):
            self.opt("../in", "-o", ".")
            self.assertEqual(files_in("."), self.fresh)

    def test_a_directory_that_holds_the_input(self):
        before = files_in(".")
        self.opt("in", "-o", ".")
        self.assertEqual(files_in("."), before | self.fresh)
        shutil.copytree("in", "out/assets")
        self.refuse_harmlessly("change the input", "holm-opt", "out/assets", "-o", "out")

    def test_a_model_over_itself(self):
        self.opt("in", "-o", "in")
        self.assertEqual(files_in("in"), self.fresh)
        write("in/notes.txt", b"mine")
        self.opt(".", "-o", ".", cwd="in")
        self.assertEqual(files_in("in"), self.fresh | {"notes.txt": b"mine"})

    def test_a_model_over_itself_in_a_closed_directory(self):
        as_user = ["setpriv", "--bounding-set=-dac_override"] if can_give_away() else []
        os.chmod(".", 0o555)
        self.addCleanup(os.chmod, ".", 0o700)
        self.succeed(*as_user, "holm-opt", "in", "-o", "in")
        self.assertEqual(files_in("in"), self.fresh)
        self.assertEqual(list(Path().rglob(".holm*")), [])

    def test_a_main_file_as_the_output(self):
        for source in ["in", "in/saved_model.pbtxt"]:
            self.opt(source, "-o", "in/saved_model.pbtxt")
            self.assertEqual(files_in("in"), self.fresh)
        for out in ["fresh/saved_model.pbtxt", "in/saved_model.pb", "saved_model.pb"]:
            self.refuse_harmlessly("give -o the directory", "holm-opt", "in", "-o", out)
        command = ["holm-opt", "in", "--output-format=graphdef", "-o", "in/saved_model.pbtxt"]
        self.refuse_harmlessly("change the input", *command)


class ClashTest(OutputTest):
    def test_a_side_output_replaces_nothing_of_the_run(self):
        os.symlink(write("in.mlir", TEXT), "soft")
        os.link("in.mlir", "hard")
        os.symlink("out.mlir", "dangling")
        shutil.copy(STAMP, "stamp.so")
        victims = {
            "over the input": ["in.mlir", "./in.mlir", "soft", "hard"],
            "over the output": ["out.mlir", os.path.abspath("out.mlir"), "dangling"],
            "the plugin 'stamp'": ["stamp.so"],
        }
        command = ["holm-opt", "in.mlir", "--load-pass=./stamp.so", "--cse", "-o", "out.mlir"]
        for flag, (message, paths) in itertools.product(["--report", REPRODUCER], victims.items()):
            for path in paths:
                self.refuse_harmlessly(message, *command, f"{flag}={path}")
        for flag in ["--report", REPRODUCER]:
            self.refuse_harmlessly("over the file of", *command, f"{flag}=a", "--report=./a")

    def test_redirected_streams(self):
        write("in.mlir", TEXT)
        write("out", b"old")
        self.refuse_harmlessly("over the input", "sh", "-c", "holm-opt --report=in.mlir < in.mlir")
        self.refuse_harmlessly("over the output", "sh", "-c", "holm-opt --report=out >> out")

    def test_no_file_goes_into_a_model(self):
        saved_model("in", {"variables/variables.index": b"index"})
        os.symlink("../" + write("words", b"words"), "in/words")
        os.link("in/variables/variables.index", "hard")
        saved_model("other", {"variables/variables.index": b"index"})
        for flag in ["--report", REPRODUCER, "-o"]:
            command = ["holm-opt", "in", "--output-format=mlir"]
            for path in ["in/variables/variables.index", "in/new.mlir", "words", "hard"]:
                self.refuse_harmlessly("change the input", *command, f"{flag}={path}")
            path = "other/variables/variables.index"
            self.refuse_harmlessly("change the model", *command, f"{flag}={path}")

    def test_a_report_beside_the_output_model(self):
        command = ["holm-opt", saved_model("in", {}), "-o", "out/"]
        os.mkdir("out")
        for path in ["out", "out/saved_model.pb", "out/fingerprint.pb"]:
            self.refuse_harmlessly("over the output", *command, f"--report={path}")
        self.succeed(*command, "--report=out/report.html")
        self.assertEqual(sorted(os.listdir("out")), ["report.html", "saved_model.pbtxt"])

    def test_the_other_tools_keep_their_input(self):
        shutil.copy(STAMP, "stamp.so")
        for command in [
            ["holm-translate", "--graphdef-to-mlir", write("graph", GRAPH)],
            ["holm-plugin", "describe", "./stamp.so"],
            ["holm-plugin", "pack", "./stamp.so"],
        ]:
            self.refuse_harmlessly("this is the input", *command, "-o", command[-1])


class AccessTest(OutputTest):
    def test_what_is_replaced_keeps_its_owner_and_mode(self):
        saved_model("in", {"variables/variables.index": b"", SHARD % (0, 1): b""})
        for out, own in [("swapped", {}), ("merged", {"notes.txt": b""})]:
            saved_model(out, {"variables/variables.index": b""} | own)
            modes = {out: 0o2770, f"{out}/variables": 0o750, f"{out}/saved_model.pbtxt": 0o660}
            modes[write("out.mlir", b"")] = 0o604
            for path, bits in modes.items():
                if can_give_away():
                    os.chown(path, STRANGER, STRANGER)
                os.chmod(path, bits)
            before = {path: access(path) for path in modes}
            self.opt("in", "-o", out)
            self.opt("in", "-o", "out.mlir")
            self.assertEqual({path: access(path) for path in modes}, before)
            self.assertEqual(access(f"{out}/{SHARD % (0, 1)}"), (*before[out][:2], 0o640))

    def test_an_access_control_list_is_kept(self):
        # The owner, one more user, the group, the mask and the others.
        entries = [(1, 6, -1), (2, 4, os.getuid()), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
        acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        try:
            os.setxattr(write("out", b""), ACL, acl)
        except OSError:
            self.skipTest("this file system has no such lists")
        self.opt("-o", "out", input=TEXT)
        self.assertEqual(os.getxattr("out", ACL), acl)
        self.opt("out", "-o", "derived")
        self.assertEqual(mode("derived"), 0o600)

    def test_the_file_of_another_user_stays_theirs(self):
        if not can_give_away() or not shutil.which("setpriv"):
            self.skipTest("it takes root to be two users")
        os.chown(write("out", TEXT * 9), STRANGER, STRANGER)
        self.succeed("setpriv", "--bounding-set=-chown", "holm-opt", "-o", "out", input=TEXT)
        self.assertEqual((access("out"), read("out")), ((STRANGER, STRANGER, 0o644), TEXT))
        self.assertEqual(sorted(os.listdir()), ["gift", "out"])

    def test_what_is_made_of_a_private_file_is_private(self):
        for bits in [0o600, 0o640, 0o644]:
            os.chmod(write("in.pbtxt", GRAPH), bits)
            os.mkdir(out := oct(bits))
            self.opt("in.pbtxt", "--cse", f"--report={out}/r.html", "-o", f"{out}/a.pb")
            self.succeed("holm-translate", "--graphdef-to-mlir", "in.pbtxt", "-o", f"{out}/b")
            self.succeed("sh", "-c", f"holm-opt --input-format=graphdef -o {out}/c < in.pbtxt")
            self.refuse(
                "wrote", "holm-opt", "in.pbtxt", "--object", "--cse", f"{REPRODUCER}={out}/d"
            )
            self.assertEqual([mode(path) for path in Path(out).iterdir()], [bits] * 5)

    def test_what_is_made_of_a_private_directory_is_private(self):
        os.chmod(saved_model("in", {"variables/variables.index": b""}), 0o700)
        os.mkdir("public")
        for out in ["new/", "public/", "public/a.mlir"]:
            self.opt("in", "-o", out)
        for path in [Path("new"), *Path("public").rglob("*")]:
            self.assertEqual(mode(path) & 0o077, 0, path)

    def test_a_pipe_is_not_private(self):
        self.opt("-o", "out", input=TEXT)
        self.assertEqual(mode("out"), 0o644)


class NameTest(OutputTest):
    def test_a_summary_replaces_no_model(self):
        model = models()[".pb"]
        command = ["holm-opt", write("m.pb", model), "--summarize", "-o"]
        self.refuse("would write over the input", *command, "m.pb")
        self.refuse("name of a model", *command, "other.tflite")
        self.assertEqual(read("m.pb"), model)

    def test_a_model_over_itself_keeps_its_format(self):
        for suffix, model in models().items():
            self.opt(write("a" + suffix, model), "-o", "clean" + suffix)
            names = {".pbtxt": ["m.pb"], ".pb": ["m.pbtxt", "m.bin", "m", "m.graph", "m.mlir"]}
            for name in names.get(suffix, ["m.bin", "m", "m.onnx", "m.mlir"]):
                with self.subTest(suffix=suffix, name=name):
                    self.opt(write(name, model), "-o", "./" + name)
                    self.assertEqual(read(name), read("clean" + suffix))
                    self.opt(write(name, gzip.compress(model)), "-o", name)
                    self.assertEqual(gzip.decompress(read(name)), read("clean" + suffix))

    def test_the_suffix_of_the_input_or_of_a_link_target(self):
        os.symlink("v2.tflite", "latest")
        for name in ["out.bin", "latest"]:
            self.opt(write("in.bin", models()[".tflite"]), "-o", name)
            self.assertEqual(read(name)[4:8], b"TFL3")

    def test_foreign_suffixes(self):
        commands = [
            ["holm-opt", write("in.mlir", TEXT)],
            ["holm-opt", saved_model("in", {})],
            ["holm-translate", "--graphdef-to-mlir", write("in.pbtxt", GRAPH)],
        ]
        for command, suffix in itertools.product(commands, ["onnx", "H5", "pt.gz", "bc"]):
            self.refuse_harmlessly("which Holm cannot write", *command, "-o", "out." + suffix)
        self.opt("in.pbtxt", "--output-format=graphdef", "-o", "out.meta")

    def test_text_under_the_name_of_a_model(self):
        write("in.pbtxt", GRAPH)
        for message, *command in [
            ["would hold MLIR text", "holm-translate", "--graphdef-to-mlir", "-o=out.pb"],
            ["would hold MLIR text", "holm-opt", f"{REPRODUCER}=out.svg"],
            ["the name of a model", "holm-opt", f"{REPRODUCER}=out.tflite"],
            ["the name of a model", "holm-opt", "--report=out.pb"],
        ]:
            self.refuse_harmlessly(message, *command, "in.pbtxt")

    def test_the_other_suffixes_of_a_format(self):
        for usual, other in {".pb": ".graphdef", ".pbtxt": ".txtpb", ".tflite": ".tfl"}.items():
            for suffix in [usual, other]:
                self.opt(write("in" + usual, models()[usual]), "-o", "out" + suffix)
            self.assertEqual(read("out" + other), read("out" + usual))

    def test_several_models_in_one_file(self):
        command = ["holm-opt", "--split-input-file", "-o", "out.tflite"]
        self.refuse_harmlessly("can hold one model", *command, input=TEXT + b"// -----\n" + TEXT)

    def test_a_compressed_reproducer(self):
        self.refuse("wrote", "holm-opt", "--object", "--cse", f"{REPRODUCER}=r.gz", input=TEXT)
        self.assertIn(b"mlir_reproducer", gzip.decompress(read("r.gz")))

    def test_an_output_that_compresses_like_a_bomb_is_read(self):
        text = b'module attributes {a.b = "%s"} {\n}\n\n' % (b"0" * (96 << 20))
        self.opt("-o", "out.gz", input=text)
        self.assertLess(os.path.getsize("out.gz"), len(text) // 100)
        self.assertTrue(self.opt("out.gz") == text)


@unittest.skipUnless(shutil.which("strace"), "it needs strace")
class DiskTest(OutputTest):
    def trace(self, *arguments):
        environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
        command = ["strace", "-qq", "-e", "trace=/^(fsync|rename|unlink)", *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    def test_the_new_is_on_the_disk_before_the_old_goes(self):
        saved_model("in", {})
        for out in [write("out.mlir", b""), saved_model("a", {}), saved_model("b", {"c": b""})]:
            calls = [
                line[0] for line in self.trace("holm-opt", "in", "-o", out).stderr.splitlines()
            ]
            self.assertRegex("".join(calls), "^r?f+(rf)+u*$")

    def test_a_failure_at_any_step_leaves_the_old_model(self):
        saved_model("in", {"variables/variables.index": b"new", SHARD % (0, 1): b"new"})
        saved_model("out", {"variables/variables.index": b"old", "notes.txt": b"mine"})
        before = snapshot()
        for step in itertools.count(1):
            fault = f"inject=fsync:error=EIO:when={step}"
            result = self.trace("-e", fault, "holm-opt", "in", "-o", "out")
            if not result.returncode:
                break
            self.assertIn("Input/output error", result.stderr)
            self.assertEqual(snapshot(), before)
        self.assertGreater(step, 5)


unittest.main()
