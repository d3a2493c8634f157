load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-executor-island-coarsening",
    deps = [
        "//plugins/lib:islands",
        "//plugins/lib:numbers",
        "//plugins/lib:partition",
        "//plugins/lib/flow",
        "//plugins/lib/nodes:edges",
    ],
)
