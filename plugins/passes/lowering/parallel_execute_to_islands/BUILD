load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-parallel-execute-to-islands",
    deps = [
        "//plugins/passes/lowering/lib:fan_out",
    ],
)
