// Choosing the format of a file.

#ifndef HOLM_CORE_IO_FORMAT_H_
#define HOLM_CORE_IO_FORMAT_H_

#include "holm/format.h"

HOLM_BEGIN_DECLS

// The name of the format that has `path` as a main file or owns its suffix, or
// else HOLM_FORMAT_TEXT. The suffix may be in upper case, and have ".gz" after
// it. Returns NULL after a diagnostic if its plugin cannot be loaded.
const char *holm_format_of_path(HolmContext *context, const char *path);

// The same for a source, whose content decides if its suffix does not.
const char *holm_format_of_source(const HolmSource *source);

// Whether the first bytes of a file are those of a text.
bool holm_looks_like_text(HolmStr bytes);

// The definition of a format other than MLIR text, or NULL after a diagnostic.
const HolmFormatDef *holm_format_find(HolmContext *context, const char *name);

// Whether the models of a format are directories. This loads its plugin.
bool holm_format_is_directory(HolmContext *context, const char *format);

HOLM_END_DECLS

#endif  // HOLM_CORE_IO_FORMAT_H_
