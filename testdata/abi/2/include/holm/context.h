// Contexts, and the source files that they hold.
//
// A context owns IR, types, attributes and sources, and knows the plugins. One
// thread at a time may use it; separate contexts share nothing.

#ifndef HOLM_CONTEXT_H_
#define HOLM_CONTEXT_H_

#include "holm/base.h"

HOLM_BEGIN_DECLS

// Returns a context that knows only the builtin dialect. The caller destroys
// it.
HOLM_API HolmContext *holm_context_create(void);

// Frees a context and all that it owns. Accepts NULL.
HOLM_API void holm_context_destroy(HolmContext *context);

// Sets whether ops, types and attributes of unknown dialects are accepted.
// At first they are not.
HOLM_API void holm_context_allow_unknown_dialects(HolmContext *context,
                                                  bool allow);

// Checks the full name of an op that a plugin waits for, and loads its dialect.
// `user` starts the message, as in "the pass 'p' runs on". Returns false after
// an error if there can be no such op, and warns if the name looks misspelt.
HOLM_API bool holm_context_check_op_name(HolmContext *context, const char *op,
                                         const char *user);

// Opens a file, or standard input if `path` is "-". The context owns the
// result. Returns NULL after a diagnostic.
HOLM_API HolmSource *holm_source_from_file(HolmContext *context,
                                           const char *path);

// Copies `bytes` into the context. Locations in them are reported under `name`,
// with lines counted from `first_line`.
HOLM_API HolmSource *holm_source_from_memory(HolmContext *context,
                                             const char *name, HolmStr bytes,
                                             uint32_t first_line);

// The content of a source. A NUL follows it.
HOLM_API HolmStr holm_source_bytes(const HolmSource *source);

// The name of a source, as diagnostics give it.
HOLM_API const char *holm_source_name(const HolmSource *source);

// The context that owns a source.
HOLM_API HolmContext *holm_source_context(const HolmSource *source);

// A number that grows with each edit to the IR of a context.
HOLM_API uint64_t holm_context_num_edits(const HolmContext *context);

// While this variable of the environment is not empty, Holm starts no thread.
#define HOLM_NO_THREADS_VARIABLE "HOLM_NO_THREADS"

// Otherwise this one may say how many threads a context uses, counting the
// caller's. The default is one for each processor, up to 16.
#define HOLM_THREADS_VARIABLE "HOLM_THREADS"

HOLM_END_DECLS

#endif  // HOLM_CONTEXT_H_
