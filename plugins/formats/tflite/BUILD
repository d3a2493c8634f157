load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(
    name = "tflite",
    deps = [
        "//plugins/lib:location_names",
        "//plugins/lib:numbers",
        "//plugins/lib:type_compat",
        "//third_party/flatbuffers:shim",
    ],
)
