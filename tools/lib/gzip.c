// A bomb is found by its rate, and not by its end: each byte that is read earns
// MAX_RATIO bytes of output, and no more than MAX_CREDIT can be saved up. The
// writer keeps the same account, and stores some bytes as they are when it runs
// low.

#include "tools/lib/gzip.h"

#include <stdlib.h>
#include <strings.h>
#define ZLIB_CONST
#include <zlib.h>

#include "holm/source.h"
#include "holm/strings.h"

#define MAGIC "\x1F\x8B"

enum {
  WINDOW_BITS = 16 + MAX_WBITS,  // The 16 asks for a gzip header.
  MEMORY_LEVEL = 8,
  STEP = 256 << 10,  // zlib counts in 32 bits, so it gets bytes in steps.
  MAX_RATIO = 200,
  MAX_CREDIT = 64 << 20,
  // The writer's account lags behind the reader's by what zlib holds back.
  LOW_CREDIT = MAX_CREDIT / 2,
  AMPLE_CREDIT = MAX_CREDIT / 4 * 3,
};

bool gzip_owns_path(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, HOLM_GZIP_SUFFIX) == 0;
}

static int64_t credit_after(int64_t credit, size_t compressed, size_t plain) {
  credit += (int64_t)(compressed * MAX_RATIO) - (int64_t)plain;
  return credit < MAX_CREDIT ? credit : MAX_CREDIT;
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
    self->credit = credit_after(self->credit, read, written);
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
  if (!holm_str_starts_with(holm_source_bytes(source), MAGIC)) return source;
  Expansion expansion = {.rest = holm_source_bytes(source),
                         .credit = MAX_CREDIT};
  if (inflateInit2(&expansion.stream, WINDOW_BITS) != Z_OK)
    holm_out_of_memory();
  const char *problem = expand_members(&expansion);
  inflateEnd(&expansion.stream);
  holm_source_release(source, 0, holm_source_bytes(source).size);
  if (!problem)
    return holm_source_from_buffer(holm_source_context(source),
                                   holm_source_name(source), expansion.output);
  free(expansion.output.data);
  holm_file_error(holm_source_context(source), holm_source_name(source),
                  "this gzip file %s", problem);
  return NULL;
}

struct GzipWriter {
  z_stream stream;
  HolmContext *context;
  const char *name;
  HolmSink sink;
  int64_t credit;
  bool is_storing;
  char buffer[STEP];
};

static void end_writer(void *writer) {
  deflateEnd(&((GzipWriter *)writer)->stream);
}

GzipWriter *gzip_writer_create(HolmContext *context, HolmArena *arena,
                               const char *name, HolmSink sink) {
  GzipWriter *writer = HOLM_NEW(arena, GzipWriter, 1);
  writer->context = context;
  writer->name = name;
  writer->sink = sink;
  writer->credit = MAX_CREDIT;
  if (deflateInit2(&writer->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
    holm_out_of_memory();
  holm_arena_defer(arena, end_writer, writer);
  return writer;
}

static void empty_buffer(GzipWriter *writer) {
  writer->stream.next_out = (Bytef *)writer->buffer;
  writer->stream.avail_out = STEP;
}

static bool send_buffer(GzipWriter *writer) {
  HolmStr bytes = {writer->buffer, STEP - writer->stream.avail_out};
  writer->credit = credit_after(writer->credit, bytes.size, 0);
  return writer->sink.write(writer->sink.user, bytes);
}

static bool drain(GzipWriter *writer, int flush) {
  do {
    empty_buffer(writer);
    deflate(&writer->stream, flush);
    if (!send_buffer(writer)) return false;
  } while (!writer->stream.avail_out);
  return true;
}

static bool choose_level(GzipWriter *writer) {
  bool must_store =
      writer->credit < (writer->is_storing ? AMPLE_CREDIT : LOW_CREDIT);
  if (must_store == writer->is_storing) return true;
  writer->is_storing = must_store;
  if (!drain(writer, Z_BLOCK)) return false;
  empty_buffer(writer);
  deflateParams(&writer->stream,
                must_store ? Z_NO_COMPRESSION : Z_DEFAULT_COMPRESSION,
                Z_DEFAULT_STRATEGY);
  return send_buffer(writer);
}

bool gzip_write(GzipWriter *writer, HolmStr bytes) {
  if (writer->stream.total_in + bytes.size > HOLM_MAX_BUFFER_SIZE) {
    return holm_file_error(writer->context, writer->name,
                           "a gzip file of more than " HOLM_MAX_BUFFER_TEXT
                           " could not be read again; leave out the suffix "
                           "'" HOLM_GZIP_SUFFIX "'");
  }
  for (; bytes.size; bytes = holm_str_skip(bytes, step_of(bytes))) {
    if (!choose_level(writer)) return false;
    writer->stream.next_in = (const Bytef *)bytes.data;
    writer->stream.avail_in = step_of(bytes);
    writer->credit = credit_after(writer->credit, 0, step_of(bytes));
    if (!drain(writer, Z_NO_FLUSH)) return false;
  }
  return true;
}

bool gzip_finish(GzipWriter *writer) { return drain(writer, Z_FINISH); }
