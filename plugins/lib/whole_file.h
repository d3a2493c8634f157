// A file that a plugin writes whole or not at all.

#ifndef HOLM_PLUGINS_LIB_WHOLE_FILE_H_
#define HOLM_PLUGINS_LIB_WHOLE_FILE_H_

#include "holm/plugin.h"

typedef struct WholeFile WholeFile;

// Checks that `path` could be written, and changes nothing yet. "-" is standard
// output. Returns NULL after a diagnostic.
WholeFile *whole_file_open(HolmContext *context, HolmArena *arena,
                           const char *path);

// Replaces the file, or the one that it links to. A device or a pipe is written
// directly. Returns false after a diagnostic.
bool whole_file_save(const WholeFile *file, HolmStr bytes);

#endif  // HOLM_PLUGINS_LIB_WHOLE_FILE_H_
