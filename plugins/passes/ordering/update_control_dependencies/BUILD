load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-executor-update-control-dependencies",
    deps = [
        "//plugins/lib:export_form",
        "//plugins/lib:islands",
        "//plugins/lib/flow",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:effect_order",
        "//plugins/lib/nodes:names",
    ],
)
