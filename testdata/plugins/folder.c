// A format whose models are directories: the module as text in `folder.ir`.

#include <stdio.h>

#include "holm/plugin.h"

#define MAIN_FILE "folder.ir"

static bool write_to_stream(void *stream, HolmStr bytes) {
  return fwrite(bytes.data, 1, bytes.size, stream) == bytes.size;
}

static bool write_folder(const HolmOp *module, const char *path) {
  HolmArena *arena = holm_arena_create();
  FILE *stream = fopen(holm_arena_format(arena, "%s/" MAIN_FILE, path), "we");
  holm_arena_destroy(arena);
  bool ok = stream && holm_write_text(module, (HolmPrintOptions){0},
                                      (HolmSink){write_to_stream, stream});
  if (stream && fclose(stream) != 0) ok = false;
  if (!ok)
    return holm_file_error(holm_op_context(module), path, "cannot write");
  return !holm_op_attr(module, "folder.fail") ||
         holm_op_error(module, "fails halfway, as it was asked to");
}

static const HolmFormatDef FORMATS[] = {{
    .name = "folder",
    .summary = "Text in a directory",
    .read = holm_read_text,
    .main_files = MAIN_FILE,
    .write_directory = write_folder,
}};

HOLM_PLUGIN(.formats = HOLM_ROWS(FORMATS));
