load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:holm.bzl", "holm_test")

bundled_plugin(
    name = "tflite",
    deps = [
        "//plugins/lib:location_names",
        "//plugins/lib:numbers",
        "//plugins/lib:type_compat",
        "//third_party/flatbuffers:shim",
    ],
)

holm_test(
    name = "files_test",
    size = "medium",
    src = "tests/files_test.py",
    data = [
        "tests/flatbuffer.py",
        "//tools/generators:tflite",
    ],
)

holm_test(
    name = "tables_test",
    src = "tests/tables.txt",
    data = glob(["*.inc"]) + ["//tools/generators:tflite"],
)

holm_test(
    name = "mutants_test",
    src = "tests/mutants.txt",
    data = glob(["tests/*.mlir"]),
    tools = ["//tools/fuzz:tflite"],
)
