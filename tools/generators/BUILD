filegroup(
    name = "generators",
    srcs = glob(["*.py"]),
    visibility = ["//docs:__pkg__"],
)
