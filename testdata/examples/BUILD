filegroup(
    name = "examples",
    srcs = glob(["*.mlir"]),
    visibility = ["//visibility:public"],
)

exports_files(["dense.pb"])
