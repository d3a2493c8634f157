load("//tools/build_defs:bundled.bzl", "bundled_plugin")

bundled_plugin(name = "tfl-to-tf")
