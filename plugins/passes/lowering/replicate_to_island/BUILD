load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-replicate-to-island",
    deps = [
        "//plugins/passes/lowering/lib:fan_out",
    ],
)
