// A model that is a directory, and is written whole or not at all.

#ifndef HOLM_TOOLS_LIB_OUTPUT_DIRECTORY_H_
#define HOLM_TOOLS_LIB_OUTPUT_DIRECTORY_H_

#include "holm/holm.h"

typedef struct OutputDirectory OutputDirectory;

// Checks that a model of `format` may go to `path`: nothing is there, or a
// directory without a model of another format. Returns NULL after a diagnostic.
OutputDirectory *output_directory_open(HolmContext *context, HolmArena *arena,
                                       const char *path, const char *format);

// Writes a module that verifies, out of sight. Unless it is committed, it is
// dropped with the arena. Returns false after a diagnostic.
bool output_directory_write(OutputDirectory *directory, const HolmOp *module);

// Puts the model in place, if one was written, and leaves the directory's other
// files. `input` is the file or the directory that was read, which changes only
// if it is the output itself. Returns false after a diagnostic.
bool output_directory_commit(OutputDirectory *directory, const char *input);

#endif  // HOLM_TOOLS_LIB_OUTPUT_DIRECTORY_H_
