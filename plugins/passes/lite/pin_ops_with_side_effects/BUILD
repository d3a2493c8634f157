load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tfl-pin-ops-with-side-effects",
    deps = [
        "//plugins/passes/lite/lib",
    ],
)
