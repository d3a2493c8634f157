# Stateless algorithms. Each plugin that uses one links its own copy.

load("//tools/build_defs:cc.bzl", "holm_c_library")

package(default_visibility = ["//plugins:__subpackages__"])

holm_c_library(
    name = "block_end",
    hdrs = ["block_end.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "lanes",
    srcs = ["lanes.c"],
    hdrs = ["lanes.h"],
    deps = [
        "//plugins:api",
        "//plugins/lib/nodes:names",
    ],
)

holm_c_library(
    name = "partition",
    hdrs = ["partition.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "syntax",
    srcs = ["syntax.c"],
    hdrs = ["syntax.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "type_checks",
    srcs = ["type_checks.c"],
    hdrs = [
        "type_checks.h",
        "type_views.h",
    ],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "type_compat",
    srcs = ["type_compat.c"],
    hdrs = ["type_compat.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "device_name",
    srcs = ["device_name.c"],
    hdrs = ["device_name.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "dead_ops",
    srcs = ["dead_ops.c"],
    hdrs = ["dead_ops.h"],
    deps = [
        "//plugins:api",
        "//plugins/lib/nodes:names",
    ],
)

holm_c_library(
    name = "declared_effects",
    hdrs = ["declared_effects.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "equivalence",
    srcs = ["equivalence.c"],
    hdrs = ["equivalence.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "hash",
    hdrs = ["hash.h"],
)

holm_c_library(
    name = "significant_attrs",
    srcs = ["significant_attrs.c"],
    hdrs = ["significant_attrs.h"],
    deps = [
        ":hash",
        "//plugins:api",
    ],
)

holm_c_library(
    name = "clustering",
    srcs = ["clustering.c"],
    hdrs = ["clustering.h"],
    deps = [
        ":numbers",
        "//plugins:api",
    ],
)

holm_c_library(
    name = "numbers",
    srcs = ["numbers.c"],
    hdrs = ["numbers.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "islands",
    srcs = ["islands.c"],
    hdrs = ["islands.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "export_form",
    srcs = ["export_form.c"],
    hdrs = ["export_form.h"],
    deps = [
        ":to_graph",
        "//plugins:api",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:names",
    ],
)

holm_c_library(
    name = "location_names",
    srcs = ["location_names.c"],
    hdrs = ["location_names.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "carried_attrs",
    srcs = ["carried_attrs.c"],
    hdrs = ["carried_attrs.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "fan_out",
    srcs = ["fan_out.c"],
    hdrs = ["fan_out.h"],
    deps = [
        ":islands",
        ":numbers",
        "//plugins/lib/nodes:edges",
    ],
)

holm_c_library(
    name = "stand_in",
    srcs = ["stand_in.c"],
    hdrs = ["stand_in.h"],
    deps = [":type_compat"],
)

holm_c_library(
    name = "phrases",
    srcs = ["phrases.c"],
    hdrs = ["phrases.h"],
    deps = [":location_names"],
)

holm_c_library(
    name = "op_census",
    srcs = ["op_census.c"],
    hdrs = ["op_census.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "text_buffer",
    srcs = ["text_buffer.c"],
    hdrs = ["text_buffer.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "whole_file",
    srcs = [
        "file_access.c",
        "whole_file.c",
    ],
    hdrs = [
        "file_access.h",
        "whole_file.h",
    ],
    visibility = [
        "//plugins:__subpackages__",
        "//tools/lib:__pkg__",
    ],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "outlined",
    hdrs = ["outlined.h"],
)

holm_c_library(
    name = "byte_order_mark",
    hdrs = ["byte_order_mark.h"],
)

holm_c_library(
    name = "branches",
    srcs = ["branches.c"],
    hdrs = ["branches.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "idle_reads",
    srcs = ["idle_reads.c"],
    hdrs = ["idle_reads.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "conflicts",
    srcs = ["conflicts.c"],
    hdrs = ["conflicts.h"],
    deps = [
        ":lazy_sequence",
        "//plugins:api",
    ],
)

holm_c_library(
    name = "lazy_sequence",
    hdrs = ["lazy_sequence.h"],
    deps = ["//plugins:api"],
)

holm_c_library(
    name = "to_graph",
    srcs = ["to_graph.c"],
    hdrs = ["to_graph.h"],
    deps = [
        ":islands",
        "//plugins:api",
        "//plugins/lib/nodes:edges",
        "//plugins/lib/nodes:names",
    ],
)
