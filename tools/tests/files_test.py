# RUN: PYTHONPATH=%S python3 -B %s
"""Files as people have them give the result of the clean file, or say what they are."""

import gzip
import io
import itertools
import os
import subprocess
import unittest
import zipfile

from models import GRAPH, SAVED_MODEL, TEXT, ToolTest, models, read, write

BANNER = b"// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //\n"
MARKER = b"// -----\n"
CALLER = b"func.func @f() {\n  call @g() : () -> ()\n  return\n}\n"
CALLEE = b"func.func @g() {\n  return\n}\n"


def respellings(text):
    return {
        "crlf": text.replace(b"\n", b"\r\n"),
        "cr": text.replace(b"\n", b"\r"),
        "mark": b"\xef\xbb\xbf" + text,
        "mark and crlf": b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        "tabs": text.replace(b"  ", b"\t"),
        "no final newline": text.rstrip(),
        "trailing spaces": text.replace(b"\n", b" \n"),
    }


class TextTest(ToolTest):
    def test_line_ends_marks_and_tabs(self):
        for name, text in [
            ("a.mlir", b"// A comment.\n" + TEXT),
            ("a.pbtxt", GRAPH),
            ("a/saved_model.pbtxt", SAVED_MODEL),
        ]:
            clean = self.opt(write(name, text))
            self.assertIn(b"func.func", clean)
            for kind, variant in respellings(text).items():
                with self.subTest(name=name, kind=kind):
                    self.assertEqual(self.opt(write(name, variant)), clean)

    def test_parts_and_expectations_with_any_line_end(self):
        text = TEXT + MARKER + b"// expected-error @+1 {{has no body}}\nfunc.func @f()\n"
        for kind, variant in respellings(text).items():
            with self.subTest(kind):
                flags = ["--split-input-file", "--verify-diagnostics"]
                self.assertEqual(self.opt(*flags, input=variant), TEXT + MARKER)
                self.refuse("^<stdin>:10:1: ", "holm-opt", flags[0], input=variant)

    def test_paths(self):
        for suffix, model in models().items():
            clean = self.opt(write("a" + suffix, model))
            for name in ["модель 模型" + suffix, "A" + suffix.upper(), "\udcff" + suffix]:
                with self.subTest(ascii(name)):
                    self.assertEqual(self.opt(write(name, model)), clean)
            self.opt("a" + suffix, "-o", "b" + suffix)
            self.opt("a" + suffix, "-o", "C" + suffix.upper())
            self.assertEqual(read("b" + suffix), read("C" + suffix.upper()))

    def test_pipes(self):
        for suffix, model in models().items():
            flags = ["--input-format=graphdef-text"] if suffix == ".pbtxt" else []
            clean = self.opt(write("a" + suffix, model))
            for path in ["-", "/dev/stdin"]:
                with self.subTest(suffix=suffix, path=path):
                    self.assertEqual(self.opt(path, *flags, input=model), clean)

    def test_control_bytes_do_not_make_text_a_graph(self):
        for start in [b"\n", b"\n\n\n", b'"tf.A"() : () -> ()\n']:
            text = start + b'"tf.B"() {a = "\x01\x12"} : () -> ()\n'
            self.assertIn(b'a = "\\01\\12"', self.opt(input=text))

    def test_attributes_outside_the_properties(self):
        op = b'%%0 = "tf.Const"() %s : () -> tensor<i1>'
        value = b"{value = dense<true> : tensor<i1>}"
        self.assertIn(b"<%s>" % value, self.opt(input=op % value))


class PastedTextTest(ToolTest):
    def test_what_is_hard_to_see_is_named(self):
        strays = {"\033[1m": "colour code", "\xa0": "no-break space", "\u201c": "curly quote"}
        for stray, name in strays.items():
            with self.subTest(name):
                text = f"module {{\n{stray}module {{}}}}".encode()
                result = subprocess.run(["holm-opt"], input=text, capture_output=True)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr.decode(), f"<stdin>:2:1: error: .* {name}")


class DeclarationTest(ToolTest):
    NEED_A_MODEL_OR_OPTIONS = (
        b"--cut",
        b"--freeze",
        b"--optimize-for-inference",
        b"--set-input-shapes",
    )

    def test_no_pass_loses_a_call_of_a_declaration(self):
        plain = b"""func.func private @kernel(T) -> T
        func.func @main(%x: T) -> T {
          %y = call @kernel(%x) : (T) -> T
          %z = call @kernel(%y) : (T) -> T
          return %z : T
        }""".replace(b"T", b"tensor<f32>")
        in_island = self.opt("--tf-functional-to-executor-conversion", input=plain)
        texts = [plain, plain.replace(b"@main", b"@other")]
        for line, text in itertools.product(self.opt("--list-passes").splitlines(), texts):
            command = ["holm-opt", line.split()[0]]
            if command[1] in self.NEED_A_MODEL_OR_OPTIONS:
                continue
            with self.subTest(command, text=text):
                if b"must hold one graph" in self.check_calls_are_kept_or_named(command, text):
                    self.check_calls_are_kept_or_named(command, in_island)

    def check_calls_are_kept_or_named(self, command, text):
        result = subprocess.run(command, input=text, capture_output=True)
        if result.returncode == 1:
            self.assertRegex(result.stderr, b"error: .*@kernel")
        else:
            self.assertEqual((result.returncode, result.stdout.count(b"@kernel")), (0, 3))
        return result.stderr


class DumpTest(ToolTest):
    def test_one_dump(self):
        for banner in [BANNER, b"// *** IR Dump After CSE ***\n", b"*** IR Dump After CSE ***\n"]:
            for text in [TEXT, CALLEE]:
                self.assertEqual(self.opt(input=banner + text), self.opt(input=text))

    def test_each_dump_of_a_module_is_an_input(self):
        for flags in [[], ["--split-input-file"]]:
            log = (BANNER + TEXT) * 3
            self.assertEqual(self.opt(*flags, input=log), MARKER.join([TEXT] * 3))

    def test_functions_stay_together_until_one_comes_again(self):
        module = self.opt(input=CALLER + CALLEE)
        log = BANNER + CALLER + BANNER + CALLEE
        self.assertEqual(self.opt(input=log), module)
        self.assertEqual(
            self.opt(input=log + log + BANNER + TEXT), MARKER.join([module, module, TEXT])
        )

    def test_errors_count_lines_from_the_start(self):
        self.refuse("^<stdin>:10:1: ", "holm-opt", input=BANNER + TEXT + BANNER + b"oops")

    def test_a_model_takes_one_dump(self):
        log = (BANNER + TEXT) * 2
        message = "holds 2 dumps.* line 9"
        self.refuse(message, "holm-opt", "-o", "a.tflite", input=log)
        self.refuse(message, "holm-translate", "--mlir-to-tflite-flatbuffer", input=log)
        self.assertEqual(os.listdir(), [])


class GzipTest(ToolTest):
    def test_input(self):
        for suffix, model in models().items():
            clean = self.opt(write("a" + suffix, model))
            whole = gzip.compress(model)
            members = gzip.compress(model[:9]) + gzip.compress(b"") + gzip.compress(model[9:])
            for name, content in [
                (f"a{suffix}.gz", whole),
                (f"A{suffix.upper()}.GZ", members),
                (f"b{suffix}", whole + bytes(512)),
            ]:
                with self.subTest(name):
                    self.assertEqual(self.opt(write(name, content)), clean)
            if suffix != ".pbtxt":
                self.assertEqual(self.opt(input=members), clean)

    def test_translations(self):
        command = ["holm-translate", "--graphdef-to-mlir"]
        self.succeed(*command, "-o", "a.mlir.gz", input=gzip.compress(GRAPH))
        self.assertEqual(gzip.decompress(read("a.mlir.gz")), self.succeed(*command, input=GRAPH))

    def test_output(self):
        for suffix, model in models().items():
            write("in" + suffix, model)
            for output in [f"out{suffix}", f"out{suffix}.gz"]:
                self.opt("in" + suffix, "-o", output)
            self.assertEqual(gzip.decompress(read(output)), read(f"out{suffix}"))

    def test_many_steps(self):
        text = b'module attributes {a.b = "%s"} {\n}\n\n' % os.urandom(1 << 20).hex().encode()
        self.opt(write("a.gz", gzip.compress(text, 1)), "-o", "a.gz")
        self.assertEqual(gzip.decompress(read("a.gz")), text)

    def test_damage(self):
        whole = gzip.compress(TEXT)
        for message, content in [
            ("is cut short", whole[:2]),
            ("is cut short", whole[:-1]),
            ("is damaged", whole[:-8] + bytes(8)),
            ("has other bytes after its end", whole + b"more"),
            ("is compressed with gzip", gzip.compress(whole)),
        ]:
            self.refuse("^<stdin>: error: .*file " + message, "holm-opt", input=content)


def zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("config.json", "{}")
    return content.getvalue()


WRONG_KINDS = {
    "UTF-16 or UTF-32; convert it": TEXT.decode().encode("utf-16"),
    "a zip archive": zipped(),
    "HDF5": b"\x89HDF\r\n\x1a\n" + bytes(64),
    "an ONNX model": b"\x08\x07\x12\x07pytorch\x1a\x031.9\x3a\x00",
    "a program or a library": b"\x7fELF\x02\x01\x01" + bytes(57),
    "Git LFS pointer; .*git lfs pull": b"version https://git-lfs.github.com/spec/v1\nsize 9\n",
    "the main file of a SavedModel": b"\x08\x01\x12\x02\x12\x00",
}


class WrongKindTest(ToolTest):
    def expect(self, message, *command):
        errors = self.refuse(": error: expected .*, but this file is .*" + message, *command)
        self.assertEqual(errors.count("\n"), 1, errors)

    def test_foreign_files(self):
        names = itertools.cycle(["a.mlir", "a.pb", "a.tflite"])
        for (message, content), name in zip(WRONG_KINDS.items(), names, strict=False):
            with self.subTest(message=message, name=name):
                self.expect(message, "holm-opt", write(name, content))

    def test_translations(self):
        write("a", zipped())
        for flag in ["--graphdef-to-mlir", "--tflite-flatbuffer-to-mlir", "--mlir-to-graphdef"]:
            self.expect("a zip archive", "holm-translate", flag, "a")

    def test_models_under_another_name(self):
        for message, suffix, name in [
            ("--input-format=graphdef-text", ".pbtxt", "a.mlir"),
            ("--input-format=mlir", ".mlir", "a.pbtxt"),
            ("--input-format=mlir", ".mlir", "a.tflite"),
            ("--input-format=graphdef`", ".pb", "a.tflite"),
            ("--input-format=tflite", ".tflite", "a.pb"),
        ]:
            self.expect(message, "holm-opt", write(name, models()[suffix]))

    def test_unknown_bytes(self):
        self.expect("binary; .*--input-format", "holm-opt", write("a", bytes(range(1, 99))))

    def test_empty_files(self):
        for name in ["a.pb", "a.pbtxt", "a.tflite", "a/saved_model.pb"]:
            self.expect("empty", "holm-opt", write(name, b""))
        self.assertEqual(self.opt(write("a.mlir", b"")), b"module {\n}\n\n")

    def test_a_directory_without_a_model(self):
        self.refuse("this directory holds no model", "holm-opt", ".")

    def test_a_damaged_model_keeps_its_own_error(self):
        for suffix, model in models().items():
            errors = self.refuse("error", "holm-opt", write("a" + suffix, model[:50]))
            self.assertNotIn("but this file is", errors)


class FlagTest(ToolTest):
    def test_an_expected_error_writes_nothing(self):
        text = b"func.func @f()  // expected-error {{has no body}}"
        self.opt("--verify-diagnostics", "-o", write("out", b"old"), input=text)
        self.assertEqual(read("out"), b"old")

    def test_a_second_pipeline(self):
        flag = "--pass-pipeline=builtin.module(cse)"
        self.refuse("--pass-pipeline may be given only once", "holm-opt", flag, flag, status=2)

    def test_a_translation_in_local_scope_has_no_final_newline(self):
        command = ["holm-translate", "--graphdef-to-mlir"]
        self.assertEqual(
            self.succeed(*command, "--mlir-print-local-scope", input=GRAPH) + b"\n",
            self.succeed(*command, input=GRAPH),
        )


unittest.main()
