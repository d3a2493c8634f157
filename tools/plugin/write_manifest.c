// write-manifest LIBRARY MANIFEST
//
// The build's part of `holm-plugin describe`. That tool comes with the bundled
// plugins, so it cannot be what describes them.

#include "tools/lib/output_file.h"
#include "tools/lib/tool.h"

static bool write_manifest(Tool *tool, const char *library, const char *path) {
  const HolmManifest *manifest = holm_manifest_describe(tool->context, library);
  OutputFile *file =
      manifest ? output_file_open(tool->context, tool->arena, path, OUTPUT_MODE)
               : NULL;
  return file &&
         output_file_write(
             file, holm_str(holm_manifest_text(tool->arena, manifest))) &&
         output_file_commit(file);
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
