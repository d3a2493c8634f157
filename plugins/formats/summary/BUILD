load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "summary",
    deps = ["//plugins/formats/saved_model/model"],
)
