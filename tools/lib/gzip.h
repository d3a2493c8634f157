// Inputs and outputs that gzip compresses.

#ifndef HOLM_TOOLS_LIB_GZIP_H_
#define HOLM_TOOLS_LIB_GZIP_H_

#include "holm/holm.h"

HOLM_BEGIN_DECLS

// Whether `path` ends in .gz, in either case.
bool gzip_owns_path(const char *path);

// Returns `source`, or if its bytes are compressed, a source of the same name
// with what they stand for. Returns NULL after a diagnostic.
HolmSource *gzip_expand(HolmSource *source);

typedef struct GzipWriter GzipWriter;

// Returns a writer that gives `sink` compressed bytes that gzip_expand accepts.
// `name` is for messages.
GzipWriter *gzip_writer_create(HolmContext *context, HolmArena *arena,
                               const char *name, HolmSink sink);

// These two return false if the sink did, or after a diagnostic.
bool gzip_write(GzipWriter *writer, HolmStr bytes);
bool gzip_finish(GzipWriter *writer);

HOLM_END_DECLS

#endif  // HOLM_TOOLS_LIB_GZIP_H_
