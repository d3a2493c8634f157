load("//tools/build_defs:bundled.bzl", "bundled_plugin")
load("//tools/build_defs:holm.bzl", "holm_test")

bundled_plugin(
    name = "freeze",
    deps = ["//plugins/formats/saved_model/model"],
)

[
    holm_test(
        name = name + "_test",
        src = "tests/%s.txt" % name,
        data = ["//testdata/models"],
        tools = [
            "//tools:holm-diff",
            "//tools/fuzz:checkpoint",
        ],
    )
    for name in ("checkpoints", "models")
]
