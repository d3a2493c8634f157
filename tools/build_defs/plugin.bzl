"""Building a plugin: a shared object and its manifest."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")

HolmPluginInfo = provider(
    doc = "Plugins, each as a shared object and a manifest in one directory.",
    fields = {
        "files": "A depset of the shared objects and manifests.",
        "manifests": "A depset of the manifests.",
        "version": "The version of a single plugin, if its rule gives one.",
    },
)

# Where a program looks among its runfiles. It holds no repository's name.
_RUNFILES_DIR = "holm_plugins/"

def _providers(ctx, files, manifests, version = ""):
    links = {_RUNFILES_DIR + file.basename: file for file in files.to_list()}
    return [
        DefaultInfo(files = files, runfiles = ctx.runfiles(root_symlinks = links)),
        HolmPluginInfo(files = files, manifests = manifests, version = version),
    ]

def _plugin_impl(ctx):
    library = ctx.file.library
    manifest = ctx.actions.declare_file(ctx.label.name + ".holm")
    ctx.actions.run(
        executable = ctx.executable._describe,
        arguments = [library.path, manifest.path],
        inputs = [library],
        outputs = [manifest],
        mnemonic = "HolmDescribe",
        progress_message = "Writing the manifest of %s" % ctx.label,
    )
    return _providers(ctx, depset([library, manifest]), depset([manifest]), ctx.attr.version)

_plugin = rule(
    _plugin_impl,
    attrs = {
        "library": attr.label(allow_single_file = True, mandatory = True),
        "version": attr.string(),
        # It loads the plugin, so it must be built as that is, sanitizers and all.
        "_describe": attr.label(
            default = Label("//tools/plugin:write-manifest"),
            executable = True,
            cfg = "target",
        ),
    },
)

def holm_plugin(name, srcs, deps = [], copts = [], linkopts = [], version = "", tags = [], **kwargs):
    """Builds NAME.so, and writes NAME.holm from its descriptor.

    A program or test that has the target in its `data` finds the plugin. The
    target NAME.static is the same as a library, whose descriptor is called
    holm_plugin_NAME, with `_` for each character that C does not allow.

    Args:
      name: The name of the plugin.
      srcs: Its C or C++ sources.
      deps: Libraries to link in. Holm's headers need no mention.
      copts: More options for the compiler.
      linkopts: More options for the linker.
      version: The version for its manifest and its package.
      tags: As for any rule.
      **kwargs: Attributes that all rules have, such as `visibility`.
    """
    defines = ['HOLM_PLUGIN_VERSION=\\"%s\\"' % version] if version else []
    entry = "holm_plugin_" + "".join([c if c.isalnum() else "_" for c in name.elems()])
    common = dict(
        srcs = srcs,
        copts = ["-fvisibility=hidden"] + copts,
        deps = deps + [Label("//plugins/sdk")],
        **kwargs
    )
    cc_binary(
        name = name + ".so",
        # Some toolchains add the C++ library to every link.
        linkopts = linkopts + ["-Wl,--as-needed", "-Wl,--gc-sections"],
        linkshared = True,
        local_defines = defines,
        tags = tags,
        **common
    )
    cc_library(
        name = name + ".static",
        linkopts = linkopts,
        linkstatic = True,
        local_defines = defines + ["HOLM_PLUGIN_ENTRY=" + entry],
        tags = tags + ([] if "manual" in tags else ["manual"]),
        **common
    )
    _plugin(name = name, library = name + ".so", version = version, tags = tags, **kwargs)

def _package_impl(ctx):
    plugin = ctx.attr.plugin[HolmPluginInfo]
    manifests = plugin.manifests.to_list()
    if len(manifests) != 1:
        fail("a package holds one plugin, but %s has %d" % (ctx.attr.plugin.label, len(manifests)))
    stem = manifests[0].basename.rpartition(".")[0]
    package = ctx.actions.declare_file("%s%s.tar.gz" % (stem, "-" + plugin.version if plugin.version else ""))
    ctx.actions.run(
        executable = ctx.executable._packer,
        arguments = ["pack", manifests[0].path, "-o", package.path],
        inputs = plugin.files,
        outputs = [package],
        mnemonic = "HolmPack",
        progress_message = "Packing %s" % stem,
    )
    return [DefaultInfo(files = depset([package]))]

holm_plugin_package = rule(
    _package_impl,
    doc = "Writes PLUGIN-VERSION.tar.gz, which `holm-plugin install` takes.",
    attrs = {
        "plugin": attr.label(providers = [HolmPluginInfo], mandatory = True),
        "_packer": attr.label(
            default = Label("//tools/plugin:holm-plugin"),
            executable = True,
            cfg = "target",
        ),
    },
)

def _plugin_set_impl(ctx):
    infos = [plugin[HolmPluginInfo] for plugin in ctx.attr.plugins]
    return _providers(
        ctx,
        depset(transitive = [info.files for info in infos]),
        depset(transitive = [info.manifests for info in infos]),
    )

holm_plugin_set = rule(
    _plugin_set_impl,
    doc = "Several plugins under one label, which stands wherever one plugin can.",
    attrs = {"plugins": attr.label_list(providers = [HolmPluginInfo])},
)
