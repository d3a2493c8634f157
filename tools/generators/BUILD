filegroup(
    name = "generators",
    srcs = glob(["*.py"]),
    visibility = ["//docs:__pkg__"],
)

filegroup(
    name = "tflite",
    srcs = [
        "facts/tflite_schema.jsonl",
        "generated.py",
        "tflite_tables.py",
    ],
    visibility = ["//plugins/formats/tflite:__pkg__"],
)
