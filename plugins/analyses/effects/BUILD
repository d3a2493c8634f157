load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "effects",
    deps = [
        "//plugins/lib:branches",
        "//plugins/lib:declared_effects",
        "//plugins/lib:numbers",
    ],
)
