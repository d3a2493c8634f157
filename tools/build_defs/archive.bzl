"""Reproducible archives of an installed tree, and programs that unpack one."""

_PACK = """set -euo pipefail
archive=$1 top=$2 bundle=$3
shift 3
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
while [ $# -gt 0 ]; do
  install -D -m "$1" "$2" "$stage/$top/$3"
  shift 3
done
ln -s libholm.so.1 "$stage/$top/lib/libholm.so"
/usr/bin/python3 "$bundle" "$stage/$top"
tar -C "$stage" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner \\
  --mode=u+w,go-w,a+rX -cf - "$top" | gzip -n >"$archive"
"""

def _archive_impl(ctx):
    archive = ctx.actions.declare_file(ctx.attr.top + ".tar.gz")
    inputs = [ctx.file._bundle]
    arguments = [archive.path, ctx.attr.top, ctx.file._bundle.path]
    for target, directory in ctx.attr.contents.items():
        for file in target[DefaultInfo].files.to_list():
            is_program = directory == "bin" or ".so" in file.basename
            inputs.append(file)
            arguments += ["755" if is_program else "644", file.path, directory + "/" + file.basename]
    ctx.actions.run_shell(
        command = _PACK,
        arguments = arguments,
        inputs = inputs,
        outputs = [archive],
        mnemonic = "HolmArchive",
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([archive]))]

holm_archive = rule(
    _archive_impl,
    doc = "Writes TOP.tar.gz, which unpacks to the directory TOP.",
    attrs = {
        "contents": attr.label_keyed_string_dict(
            doc = "From files to their directory under TOP.",
            allow_files = True,
        ),
        "top": attr.string(mandatory = True),
        "_bundle": attr.label(default = Label("//tools/release:bundle.py"), allow_single_file = True),
    },
)

def _installer_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.expand_template(
        template = ctx.file.template,
        output = script,
        substitutions = {"@ARCHIVE@": ctx.file.archive.short_path},
        is_executable = True,
    )
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles([ctx.file.archive] + ctx.files.data))]

holm_installer = rule(
    _installer_impl,
    doc = "A program for `bazel run` that puts an archive's content in its argument.",
    executable = True,
    attrs = {
        "archive": attr.label(allow_single_file = True, mandatory = True),
        "data": attr.label_list(allow_files = True),
        "template": attr.label(
            doc = "The script, in which @ARCHIVE@ stands for the archive's path.",
            default = Label("//tools/build_defs:install.sh.in"),
            allow_single_file = True,
        ),
    },
)
