load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf_device",
    deps = [
        "//plugins/lib/ir:syntax",
        "//plugins/lib/ir:type_checks",
    ],
)
