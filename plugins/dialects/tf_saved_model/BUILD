load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf_saved_model",
    deps = ["//plugins/lib/ir:type_checks"],
)
