load("//tools/build_defs:holm.bzl", "holm_test")

MODULES = [
    "chart.py",
    "launch.py",
    "model_files.py",
    "programs.py",
    "python_protobuf.py",
    "python_tf_opt.py",
    "threads.py",
    "workloads.py",
]

# buildifier: disable=native-sh-binary
sh_binary(
    name = "benchmark",
    srcs = ["benchmark.py"],
    args = ["--holm-opt=$(rootpath //tools:holm-opt)"],
    data = MODULES + ["//tools:holm-opt"],
)

holm_test(
    name = "benchmark_test",
    src = "benchmark_test.py",
    data = MODULES + ["benchmark.py"],
)
