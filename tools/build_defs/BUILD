# Starlark rules. holm.bzl holds the public ones.

exports_files([
    "install.sh.in",
    "run_test.sh",
])
