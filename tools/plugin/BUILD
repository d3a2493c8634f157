load("//tools/build_defs:cc.bzl", "holm_tool")

holm_tool(
    name = "write-manifest",
    srcs = ["write_manifest.c"],
    visibility = ["//visibility:public"],
    deps = ["//tools/lib"],
)
