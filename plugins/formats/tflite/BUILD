load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:holm.bzl", "holm_test")

bundled_plugin(
    name = "tflite",
    deps = [
        "//plugins/lib/proto",
        "//plugins/passes/lite/lib",
        "//third_party/flatbuffers:shim",
    ],
)

[holm_test(
    name = name,
    size = "medium",
    src = "tests/%s.py" % name,
    data = [
        "tests/flatbuffer.py",
        "tests/model_builder.py",
        "//tools/generators:tflite",
    ],
) for name in [
    "files_test",
    "references_test",
]]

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
