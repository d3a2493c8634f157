load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-executor-update-control-dependencies",
    deps = [
        "//plugins/lib:branches",
        "//plugins/lib:export_form",
        "//plugins/lib/flow",
    ],
)
