load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(name = "quant-merge-save-function-ops-to-main")
