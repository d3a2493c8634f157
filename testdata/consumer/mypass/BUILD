load("@holm//tools/build_defs:holm.bzl", "holm_plugin", "holm_plugin_package", "holm_test")

holm_plugin(
    name = "mypass",
    srcs = ["mypass.c"],
    version = "2.0.0",
    visibility = ["//visibility:public"],
)

holm_plugin_package(
    name = "mypass_package",
    plugin = ":mypass",
    visibility = ["//visibility:public"],
)

holm_test(
    name = "mypass_test",
    src = "mypass_test.mlir",
    plugins = [":mypass"],
    text_only = True,
)
