// All of Holm, for a program that embeds it.

#ifndef HOLM_HOLM_H_
#define HOLM_HOLM_H_

#include "holm/loader.h"
#include "holm/plugin.h"
#include "holm/source.h"

HOLM_BEGIN_DECLS

// As holm_write, but returns the bytes, with a NUL after them, for the caller
// to pass to holm_free. `size` may be NULL. Returns NULL after a diagnostic.
HOLM_API char *holm_write_to_memory(const HolmOp *module, const char *format,
                                    HolmPrintOptions options, size_t *size);

// Reads the `input_size` bytes at `input`, runs `passes` on them as
// holm_pipeline_parse takes those, and returns the result as
// holm_write_to_memory does. Input and output have the format that `name` or
// the content shows, and diagnostics use that name.
HOLM_API char *holm_transform(HolmContext *context, const char *name,
                              const char *input, size_t input_size,
                              const char *passes, size_t *size);

// Frees what one of those two returned. Accepts NULL.
HOLM_API void holm_free(char *bytes);

HOLM_END_DECLS

#endif  // HOLM_HOLM_H_
