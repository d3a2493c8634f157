load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tf-parallel-execute-to-islands",
    deps = [
        "//plugins/lib:export_form",
        "//plugins/lib:fan_out",
        "//plugins/lib:islands",
    ],
)
