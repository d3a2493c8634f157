load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-functional-control-flow-to-regions",
    deps = ["//plugins/passes/control_flow/lib:carried_attrs"],
)
