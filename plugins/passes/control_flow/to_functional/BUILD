load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-region-control-flow-to-functional",
    deps = [
        "//plugins/passes/control_flow/lib:carried_attrs",
    ],
)
