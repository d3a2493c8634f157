filegroup(
    name = "generators",
    srcs = glob(["*.py"]),
    visibility = ["//docs:__pkg__"],
)

filegroup(
    name = "tflite",
    srcs = [
        "tflite_schema.jsonl",
        "tflite_tables.py",
    ],
    visibility = ["//plugins/formats/tflite:__pkg__"],
)
