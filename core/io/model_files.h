// The files that a module takes from the directory that it was read from, such
// as weights.
//
// A format's reader gives the path of that directory in the module's attribute
// `FORMAT.files`, and its writer finds it there. An absolute path would tie a
// text to one machine, and tell its readers of that. So in memory the path
// starts at the working directory, and a text also has one that starts at the
// text.

#ifndef HOLM_CORE_IO_MODEL_FILES_H_
#define HOLM_CORE_IO_MODEL_FILES_H_

#include "holm/ir.h"

HOLM_BEGIN_DECLS

// Makes the path start at the working directory, in a module that was just read
// from `file`. One that leads to no model stays as it is.
void holm_model_files_find(HolmOp *module, const char *file);

HOLM_END_DECLS

#endif  // HOLM_CORE_IO_MODEL_FILES_H_
