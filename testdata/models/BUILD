# Small trained models, from generate.py.

filegroup(
    name = "models",
    srcs = glob(
        ["**"],
        exclude = [
            "BUILD",
            "generate.py",
        ],
    ),
    visibility = ["//visibility:public"],
)
