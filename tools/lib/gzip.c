// A bomb is found by its rate, and not by its end: each byte that is read earns
// MAX_RATIO bytes of output, and no more than MAX_CREDIT can be saved up.

#include "tools/lib/gzip.h"

#include <stdlib.h>
#include <strings.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/ir/source.h"
#include "core/support/check.h"
#include "core/support/strings.h"

#define MAGIC "\x1F\x8B"

enum {
  WINDOW_BITS = 16 + MAX_WBITS,  // The 16 asks for a gzip header.
  MEMORY_LEVEL = 8,
  STEP = 256 << 10,  // zlib counts in 32 bits, so it gets bytes in steps.
  MAX_RATIO = 200,
  MAX_CREDIT = 64 << 20,
};

bool gzip_owns_path(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, HOLM_GZIP_SUFFIX) == 0;
}

static uInt step_of(HolmStr bytes) {
  return bytes.size < STEP ? (uInt)bytes.size : STEP;
}

typedef struct Expansion {
  z_stream stream;
  HolmStr rest;  // Of the compressed bytes.
  HolmSourceBuffer output;
  int64_t credit;
} Expansion;

// Expands one member. Returns what is wrong, or NULL.
static const char *expand_member(Expansion *self) {
  z_stream *stream = &self->stream;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    if (!holm_source_buffer_reserve(&self->output, STEP))
      return "expands to more than " HOLM_MAX_BUFFER_TEXT
             "; expand it to a file";
    stream->next_in = (const Bytef *)self->rest.data;
    stream->avail_in = step_of(self->rest);
    stream->next_out = (Bytef *)self->output.data + self->output.size;
    stream->avail_out = STEP;
    status = inflate(stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) holm_out_of_memory();
    if (status == Z_BUF_ERROR) return "is cut short; copy or make it again";
    if (status != Z_OK && status != Z_STREAM_END)
      return "is damaged; copy or make it again";

    size_t read = step_of(self->rest) - stream->avail_in;
    size_t written = STEP - stream->avail_out;
    self->rest = holm_str_skip(self->rest, read);
    self->output.size += written;
    self->credit += (int64_t)(read * MAX_RATIO) - (int64_t)written;
    if (self->credit > MAX_CREDIT) self->credit = MAX_CREDIT;
    if (self->credit < 0)
      return "expands far more than models do; if you trust it, pipe it in "
             "through `gzip -dc`";
  }
  return NULL;
}

static const char *expand_members(Expansion *self) {
  while (holm_str_starts_with(self->rest, MAGIC)) {
    inflateReset(&self->stream);
    const char *problem = expand_member(self);
    if (problem) return problem;
  }
  // Tapes and some archivers pad with zeros.
  while (self->rest.size && !self->rest.data[0])
    self->rest = holm_str_skip(self->rest, 1);
  return self->rest.size ? "has other bytes after its end; make it again"
                         : NULL;
}

HolmSource *gzip_expand(HolmSource *source) {
  if (!holm_str_starts_with(source->bytes, MAGIC)) return source;
  Expansion expansion = {.rest = source->bytes, .credit = MAX_CREDIT};
  if (inflateInit2(&expansion.stream, WINDOW_BITS) != Z_OK)
    holm_out_of_memory();
  const char *problem = expand_members(&expansion);
  inflateEnd(&expansion.stream);
  holm_source_release(source, 0, source->bytes.size);
  if (!problem)
    return holm_source_from_buffer(source->context, source->name,
                                   expansion.output);
  free(expansion.output.data);
  holm_file_error(source->context, source->name, "this gzip file %s", problem);
  return NULL;
}

struct GzipWriter {
  z_stream stream;
  HolmSink sink;
  char buffer[STEP];
};

static void end_writer(void *writer) {
  deflateEnd(&((GzipWriter *)writer)->stream);
}

GzipWriter *gzip_writer_create(HolmArena *arena, HolmSink sink) {
  GzipWriter *writer = HOLM_NEW(arena, GzipWriter, 1);
  writer->sink = sink;
  if (deflateInit2(&writer->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
    holm_out_of_memory();
  holm_arena_defer(arena, end_writer, writer);
  return writer;
}

static bool drain(GzipWriter *writer, int flush) {
  z_stream *stream = &writer->stream;
  do {
    stream->next_out = (Bytef *)writer->buffer;
    stream->avail_out = STEP;
    deflate(stream, flush);
    HolmStr bytes = {writer->buffer, STEP - stream->avail_out};
    if (!writer->sink.write(writer->sink.user, bytes)) return false;
  } while (!stream->avail_out);
  return true;
}

bool gzip_write(GzipWriter *writer, HolmStr bytes) {
  for (; bytes.size; bytes = holm_str_skip(bytes, step_of(bytes))) {
    writer->stream.next_in = (const Bytef *)bytes.data;
    writer->stream.avail_in = step_of(bytes);
    if (!drain(writer, Z_NO_FLUSH)) return false;
  }
  return true;
}

bool gzip_finish(GzipWriter *writer) { return drain(writer, Z_FINISH); }
