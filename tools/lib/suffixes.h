// What the name of an output promises.

#ifndef HOLM_TOOLS_LIB_SUFFIXES_H_
#define HOLM_TOOLS_LIB_SUFFIXES_H_

#include "holm/holm.h"

// The last suffix of `path` before any ".gz", in lower case and with its dot.
// It is empty if there is none.
const char *suffix_of(HolmArena *arena, const char *path);

// The format that `path` has the name of, or else the file that it links to.
// Returns NULL after a diagnostic if that is a format that no plugin provides.
const char *suffix_format(HolmContext *context, HolmArena *arena,
                          const char *path);

// Whether Holm would read a file of this name in a format other than MLIR text.
bool suffix_names_model(HolmContext *context, const char *path);

// Returns false, after a diagnostic, if `path` is no name for MLIR text.
bool suffix_check_text(HolmContext *context, HolmArena *arena,
                       const char *path);

#endif  // HOLM_TOOLS_LIB_SUFFIXES_H_
