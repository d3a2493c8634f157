filegroup(
    name = "examples",
    srcs = glob(["*.mlir"]),
    visibility = ["//visibility:public"],
)
