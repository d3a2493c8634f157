"""Testing with IR files that hold their own commands."""

load(":plugin.bzl", "HolmPluginInfo")

_LAUNCHER = """#!/bin/sh
export PATH="{tool_dirs}:$PATH"
export HOLM_PLUGIN_PATH="{plugin_dirs}"
export HOLM_OPT_FLAGS={flags}
exec bash "{runner}" "{src}"
"""

def _search_path(files):
    """Returns the directories of `files` among the runfiles, separated by colons."""
    directories = {"$PWD/" + (file.short_path.rpartition("/")[0] or "."): None for file in files}
    return ":".join(directories.keys())

def _test_impl(ctx):
    tools = ctx.attr.programs + ctx.attr.tools
    plugins = [plugin[HolmPluginInfo] for plugin in ctx.attr.plugins]
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(
        launcher,
        _LAUNCHER.format(
            tool_dirs = _search_path([tool[DefaultInfo].files_to_run.executable for tool in tools]),
            plugin_dirs = _search_path(depset(transitive = [p.manifests for p in plugins]).to_list()),
            flags = "'%s'" % " ".join(["--verify-generic-roundtrip"] + ctx.attr.flags).replace("'", "'\\''"),
            runner = ctx.file._runner.short_path,
            src = ctx.file.src.short_path,
        ),
        is_executable = True,
    )
    runfiles = ctx.runfiles(
        [ctx.file._runner, ctx.file.src] + ctx.files.data,
        transitive_files = depset(transitive = [plugin.files for plugin in plugins]),
    )
    for target in tools + ctx.attr.data:
        runfiles = runfiles.merge(target[DefaultInfo].default_runfiles)
    return [DefaultInfo(executable = launcher, runfiles = runfiles)]

_holm_test = rule(
    _test_impl,
    test = True,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "flags": attr.string_list(),
        "plugins": attr.label_list(providers = [HolmPluginInfo]),
        "programs": attr.label_list(cfg = "target"),
        "src": attr.label(allow_single_file = True, mandatory = True),
        "tools": attr.label_list(cfg = "target"),
        "_runner": attr.label(
            default = Label("//tools/build_defs:run_test.sh"),
            allow_single_file = True,
        ),
    },
)

def holm_test(name, src, plugins = [], tools = [], data = [], size = "small", flags = [], text_only = False, **kwargs):
    """Runs the `RUN:` lines of a file, each of which must succeed.

    Args:
      name: The name of the test.
      src: The file.
      plugins: Plugins that holm-opt is to find, before the bundled ones.
      tools: Programs to put on the PATH, beside holm-opt, holm-translate and FileCheck.
      data: Other files that the commands read.
      size: As for any test.
      flags: Flags for each run of holm-opt, such as --verify-results. They follow
        --verify-generic-roundtrip.
      text_only: Whether to do without holm-translate and the bundled formats and
        passes, so that there is much less to build.
      **kwargs: Attributes that all tests have.
    """
    programs = ["//tools/opt:holm-opt"] if text_only else ["//tools:holm-opt", "//tools:holm-translate"]
    _holm_test(
        name = name,
        src = src,
        plugins = plugins,
        programs = [Label(program) for program in programs],
        tools = tools,
        data = data + ([Label("//plugins:text")] if text_only else []),
        size = size,
        flags = flags,
        **kwargs
    )
