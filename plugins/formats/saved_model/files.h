// The files of a SavedModel other than its main one: variables, assets and any
// others. They stay where they are until the model is written.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_FILES_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_FILES_H_

#include "plugins/formats/graphdef/export/lent.h"

#define BINARY_MAIN_FILE "saved_model.pb"
#define TEXT_MAIN_FILE "saved_model.pbtxt"

// Notes in `module` where the files beside `main_file` are, if there are any.
// Returns false after an error.
bool files_remember(HolmArena *arena, HolmOp *module, const char *main_file);

// The path of the main file called `name` in the directory that `module` has a
// note of, if it is there and has a fingerprint beside it. Otherwise NULL.
const char *files_find_fingerprinted(HolmArena *arena, const HolmOp *module,
                                     const char *name);

// Copies the files that `module` has a note of into the directory `target`.
// Returns false after an error.
bool files_copy(HolmArena *arena, const HolmOp *module, const char *target,
                bool with_fingerprint);

// Writes a new main file. Returns false after an error.
bool files_write(HolmContext *context, const char *path, const Lent *lent,
                 HolmStr model);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_FILES_H_
