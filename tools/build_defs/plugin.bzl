"""Building a plugin: a shared object and its manifest."""

load("@rules_cc//cc:defs.bzl", "cc_binary")

HolmPluginInfo = provider(
    doc = "Plugins, each as a shared object and a manifest in one directory.",
    fields = {
        "files": "A depset of the shared objects and manifests.",
        "manifests": "A depset of the manifests.",
    },
)

# Where a program looks among its runfiles. It holds no repository's name.
_RUNFILES_DIR = "holm_plugins/"

def _providers(ctx, files, manifests):
    links = {_RUNFILES_DIR + file.basename: file for file in files.to_list()}
    return [
        DefaultInfo(files = files, runfiles = ctx.runfiles(root_symlinks = links)),
        HolmPluginInfo(files = files, manifests = manifests),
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
    return _providers(ctx, depset([library, manifest]), depset([manifest]))

_plugin = rule(
    _plugin_impl,
    attrs = {
        "library": attr.label(allow_single_file = True, mandatory = True),
        # It loads the plugin, so it must be built as that is, sanitizers and all.
        "_describe": attr.label(
            default = Label("//tools/plugin:write-manifest"),
            executable = True,
            cfg = "target",
        ),
    },
)

def holm_plugin(name, srcs, deps = [], copts = [], version = None, linkopts = [], **kwargs):
    """Builds NAME.so, and writes NAME.holm from its descriptor.

    A program or test that has the target in its `data` finds the plugin.

    Args:
      name: The name of the plugin.
      srcs: Its C or C++ sources.
      deps: Libraries to link in. Holm's headers need no mention.
      copts: More options for the compiler.
      version: The version for its manifest, unless the source defines one.
      linkopts: More options for the linker.
      **kwargs: Attributes that all rules have, such as `visibility`.
    """
    cc_binary(
        name = name + ".so",
        srcs = srcs,
        copts = ["-fvisibility=hidden"] + copts,
        linkopts = linkopts,
        linkshared = True,
        local_defines = ['HOLM_PLUGIN_VERSION=\\"%s\\"' % version] if version else [],
        deps = deps + [Label("//plugins:api")],
        **kwargs
    )
    _plugin(name = name, library = name + ".so", **kwargs)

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
