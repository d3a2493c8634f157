"""Holm's public rules. docs/bazel.md describes them."""

load(
    ":plugin.bzl",
    _holm_plugin = "holm_plugin",
    _holm_plugin_package = "holm_plugin_package",
    _holm_plugin_set = "holm_plugin_set",
)
load(":test.bzl", _holm_test = "holm_test")
load(":transform.bzl", _holm_transform = "holm_transform")

holm_plugin = _holm_plugin
holm_plugin_package = _holm_plugin_package
holm_plugin_set = _holm_plugin_set
holm_test = _holm_test
holm_transform = _holm_transform
