// write-manifest LIBRARY MANIFEST
//
// The build's part of `holm-plugin describe`. It spares a workspace that
// only builds plugins the libraries that packages need.

#include "tools/lib/output_file.h"
#include "tools/lib/tool.h"

static bool write_manifest(Tool *tool, const char *library, const char *path) {
  const HolmManifest *manifest =
      holm_context_load_plugin(tool->context, library);
  return manifest &&
         output_file_save(tool->context, path,
                          holm_str(holm_manifest_text(tool->arena, manifest)));
}

int main(int argc, char **argv) {
  Tool tool;
  tool_start(&tool, "write-manifest");
  if (argc != 3) {
    tool_usage_error(&tool, "expected a library and a manifest");
    return tool_finish(&tool, EXIT_BAD_USAGE);
  }
  return tool_finish(&tool, write_manifest(&tool, argv[1], argv[2])
                                ? EXIT_OK
                                : EXIT_BAD_INPUT);
}
