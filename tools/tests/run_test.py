# RUN: PYTHONPATH=%S python3 -B %s
"""holm-run reads arrays as NumPy saves them, and writes what the model gives."""

import ast
import os
import struct
import unittest

from models import ToolTest, read, write

SCALE = b"""func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %k = "tf.Const"() {value = dense<[10.0, 100.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %y = "tf.Mul"(%x, %k) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}
"""
FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'
DTYPE = 'attr { key: "dtype" value { type: DT_FLOAT } } attr { key: "shape" value { shape {} } }'
COUNTER = f"""
node {{ name: "x" op: "Placeholder" {DTYPE} }}
node {{ name: "v" op: "VariableV2" {DTYPE} }}
node {{ name: "init" op: "Assign" input: ["v", "x"] {FLOAT} }}
node {{ name: "../sum" op: "AddV2" input: ["v", "x"] {FLOAT} }}
node {{ name: "custom" op: "Cholesky" input: "x" {FLOAT} }}
""".encode()


def with_signature(key):
    def port(name, node):
        return f'{{ key: "{name}" value {{ name: "{node}:0" dtype: DT_FLOAT }} }}'

    return f"""saved_model_schema_version: 1 meta_graphs {{
      meta_info_def {{ tags: "serve" }}
      graph_def {{
        node {{ name: "x" op: "Placeholder" {DTYPE} }}
        node {{ name: "y" op: "Neg" input: "x" {FLOAT} }}
      }}
      signature_def {{
        key: {key!r} value {{ inputs {port("in", "x")} outputs {port("out", "y")} }}
      }}
    }}""".encode()


def save(path, descr, shape, code, values, fortran=False):
    header = repr({"descr": descr, "fortran_order": fortran, "shape": shape}).encode() + b"\n"
    order = ">" if descr[0] == ">" else "<"
    data = struct.pack(f"{order}{len(values)}{code}", *values)
    return write(path, b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data)


def load(path):
    data = read(path)
    end = 10 + struct.unpack_from("<H", data, 8)[0]
    header = ast.literal_eval(data[10:end].decode())
    assert (data[:8], header["descr"], end % 64) == (b"\x93NUMPY\1\0", "<f4", 0)
    return header["shape"], [value for (value,) in struct.iter_unpack("<f", data[end:])]


class RunTest(ToolTest):
    def test_arrays_as_users_save_them(self):
        write("scale.mlir", SCALE)
        for descr, code, values, fortran in [
            ("<f4", "f", [1, 2, 3, 4], False),
            (">f4", "f", [1, 2, 3, 4], False),
            ("<f8", "d", [1, 2, 3, 4], False),
            ("<i8", "q", [1, 2, 3, 4], False),
            ("|u1", "B", [1, 3, 2, 4], True),
        ]:
            with self.subTest(descr=descr):
                save("x.npy", descr, (2, 2), code, values, fortran)
                self.succeed("holm-run", "scale.mlir", "--input=arg0=x.npy", "-o", "y.npy")
                self.assertEqual(load("y.npy"), ((2, 2), [10, 200, 30, 400]))

    def test_bad_inputs(self):
        run = ["holm-run", write("scale.mlir", SCALE), "--input"]
        good = save("x.npy", "<f4", (1, 2), "f", [1, 2])
        save("wide.npy", "<f4", (1, 3), "f", [1, 2, 3])
        write("short.npy", read(good)[:-1])
        self.refuse("no input 'x'; the model has 'arg0'", *run, "x=x.npy")
        self.refuse("wide.npy: error: this is a tensor<1x3xf32>", *run, "arg0=wide.npy")
        self.refuse("ends before its last element", *run, "arg0=short.npy")
        save("huge.npy", "<f8", (1, 2), "d", [1, 1e300])
        self.refuse("does not fit", *run, "arg0=huge.npy")
        self.refuse("no plain array", *run, "arg0=scale.mlir")
        self.refuse("this is an input", *run, "arg0=x.npy", "-o", "x.npy")
        self.refuse("error: ", *run[:-1])
        self.assertEqual(read(good)[:-1], read("short.npy"))
        self.assertFalse(os.path.exists("result0.npy"))

    def test_a_fraction_is_no_integer(self):
        write("same.mlir", b"func.func @f(%x: tensor<i32>) -> tensor<i32> {return %x: tensor<i32>}")
        save("x.npy", "<f8", (), "d", [1.5])
        self.refuse("does not fit", "holm-run", "same.mlir", "--input=arg0=x.npy")

    def test_nodes_of_a_graph(self):
        run = ["holm-run", write("graph.pbtxt", COUNTER), "--input=x:0=x.npy", "-o", "out"]
        save("x.npy", "<f4", (), "f", [4])
        self.refuse("variable that has no value", *run, "--output=../sum")
        self.refuse("'tf.Cholesky'.* has no kernel", *run, "--output=custom")
        self.succeed(*run, "--first=init", "--output=../sum")
        self.assertEqual(os.listdir("out"), ["___sum.npy"])
        self.assertEqual(load("out/___sum.npy"), ((), [8]))

    def test_the_key_of_a_signature_is_only_text(self):
        save("x.npy", "<f4", (), "f", [4])
        run = ["holm-run", "model", "--input=in=x.npy", "-o", "y.npy"]
        for key in ["a,b", "it's", 'say "so"', "} outputs=x {", "x' outputs='x"]:
            with self.subTest(key):
                write("model/saved_model.pbtxt", with_signature(key))
                self.succeed(*run, f"--signature={key}")
                self.assertEqual(load("y.npy"), ((), [-4]))
        self.refuse("both kinds of quote", *run, "--signature='\"")

    def test_tflite(self):
        write(
            "lite.mlir",
            b"""func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
              %y = tfl.add %x, %x {fused_activation_function = "RELU6"} : tensor<2xf32>
              return %y : tensor<2xf32>
            }""",
        )
        self.opt("lite.mlir", "-o", "m.tflite")
        save("x.npy", "<f4", (2,), "f", [2, 5])
        self.succeed("holm-run", "m.tflite", "--input=arg0=x.npy", "-o", "y.npy")
        self.assertEqual(load("y.npy"), ((2,), [4, 6]))


if __name__ == "__main__":
    unittest.main()
