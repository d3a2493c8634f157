"""How Holm's own C code is compiled and linked."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

VERSION = "0.1.0"

# .bazelrc does not reach a workspace that depends on Holm, so whatever the code
# needs is here.
C_OPTIONS = [
    "-std=c17",
    "-D_GNU_SOURCE",
    "-fvisibility=hidden",
    "-fno-plt",
    "-fno-semantic-interposition",
    "-Wall",
    "-Wextra",
    "-Wmissing-prototypes",
    "-Wshadow",
]

def holm_c_library(name, **kwargs):
    """A C library that is only ever linked statically."""
    cc_library(name = name, copts = C_OPTIONS, linkstatic = True, **kwargs)

def holm_core_layer(name, deps, visibility = []):
    """All of a package of the core. Plugins may call any of it, so none is dropped."""
    holm_c_library(
        name = name,
        srcs = native.glob(["*.c"]),
        hdrs = native.glob(["*.h"], allow_empty = True),
        visibility = visibility + ["//core:__pkg__", "//core/tests:__pkg__"],
        deps = deps,
        alwayslink = True,
    )

def holm_tool(name, deps, **kwargs):
    """A program that holds the core, and needs only the C library to run.

    Its sources go in `deps`, where only the core's public headers are in reach.

    Args:
      name: The name of the program.
      deps: Its libraries.
      **kwargs: As for cc_binary.
    """
    archives = Label("@holm_static_libraries//:archives")
    cc_binary(
        name = name,
        additional_linker_inputs = [archives],
        linkopts = ["-L" + archives.workspace_root, "-static-libgcc"],
        deps = deps + [Label("//core:holm")],
        **kwargs
    )
