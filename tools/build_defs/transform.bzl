"""Running passes over files as a build step."""

load(":plugin.bzl", "HolmPluginInfo")

def _plugin_dir(ctx, index, plugin):
    """Links a plugin, or a set of them, into a directory that holds nothing else.

    Even without a sandbox, holm-opt then sees only what the action declares.
    """
    links = []
    for file in plugin[HolmPluginInfo].files.to_list():
        link = ctx.actions.declare_file("%s.plugins/%d/%s" % (ctx.label.name, index, file.basename))
        ctx.actions.symlink(output = link, target_file = file)
        links.append(link)
    return links

def _output_name(ctx, src):
    """Returns NAME/PATH, with the source's path from the package if it is in there."""
    path = src.short_path
    if path.startswith("../"):
        path = path.split("/", 2)[2] if src.owner.workspace_name == ctx.label.workspace_name else path[3:]
    package = ctx.label.package + "/"
    if path.startswith(package):
        path = path[len(package):]
    if ctx.attr.suffix:
        path = (path[:-len(src.extension) - 1] if src.extension else path) + ctx.attr.suffix
    return ctx.label.name + "/" + path

def _transform_impl(ctx):
    plugins = ctx.attr.plugins + [ctx.attr._base]
    dirs = [_plugin_dir(ctx, index, plugin) for index, plugin in enumerate(plugins)]
    plugin_files = depset([link for links in dirs for link in links])
    arguments = ["--no-default-plugins", "--pass-pipeline=" + ",".join(ctx.attr.passes)]
    arguments += ["--plugin-dir=" + links[0].dirname for links in dirs if links]

    outputs = []
    for src in ctx.files.srcs:
        output = ctx.actions.declare_file(_output_name(ctx, src))
        ctx.actions.run(
            executable = ctx.executable._opt,
            arguments = arguments + ctx.attr.flags + ["-o", output.path, "--", src.path],
            inputs = depset([src], transitive = [plugin_files]),
            outputs = [output],
            mnemonic = "HolmTransform",
            progress_message = "Transforming %s" % src.short_path,
        )
        outputs.append(output)
    return [DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs))]

holm_transform = rule(
    _transform_impl,
    doc = "Runs passes over each source, in an action of its own, into NAME/SOURCE.",
    attrs = {
        "flags": attr.string_list(doc = "More flags for holm-opt."),
        "passes": attr.string_list(doc = "Items of a --pass-pipeline, such as `a` or `b{x=1}`."),
        "plugins": attr.label_list(
            doc = "The plugins with those passes. The dialects and analyses need no mention.",
            default = [Label("//plugins:passes")],
            providers = [HolmPluginInfo],
            cfg = "exec",
        ),
        "srcs": attr.label_list(allow_files = True, mandatory = True),
        "suffix": attr.string(doc = "Replaces the suffix of each source, and so picks the format."),
        "_base": attr.label(default = Label("//plugins:base"), cfg = "exec"),
        "_opt": attr.label(default = Label("//tools/opt:holm-opt"), executable = True, cfg = "exec"),
    },
)
