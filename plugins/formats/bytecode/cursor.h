// Reading the numbers, blobs and sections of a bytecode file.
//
// The first error is reported with its offset. After it every read gives zero
// or nothing, so a caller need only check before it acts on what it has read.

#ifndef HOLM_PLUGINS_FORMATS_BYTECODE_CURSOR_H_
#define HOLM_PLUGINS_FORMATS_BYTECODE_CURSOR_H_

#include <inttypes.h>

#include "holm/plugin.h"

// What all cursors in a file share.
typedef struct Input {
  const HolmSource *source;
  bool has_failed;
} Input;

typedef struct Cursor {
  Input *input;  // NULL for a section that the file lacks.
  HolmStr rest;
} Cursor;

static inline bool cursor_is_ok(const Cursor *cursor) {
  return !cursor->input->has_failed;
}

static inline bool cursor_has_more(const Cursor *cursor) {
  return cursor->rest.size && cursor_is_ok(cursor);
}

// Reports an error at the cursor, unless there has been one. Returns false.
bool cursor_fail(const Cursor *cursor, const char *format, ...) HOLM_PRINTF(2);

// Fails unless all of `what` has been read.
bool cursor_expect_end(const Cursor *cursor, const char *what);

HolmStr cursor_bytes(Cursor *cursor, uint64_t size);

// The same bytes, as a cursor of their own.
Cursor cursor_part(Cursor *cursor, uint64_t size);

uint8_t cursor_byte(Cursor *cursor);

uint64_t cursor_number(Cursor *cursor);

int64_t cursor_signed_number(Cursor *cursor);

// A number whose lowest bit is a flag.
uint64_t cursor_flagged_number(Cursor *cursor, bool *flag);

// Returns `count` if so many things of a byte or more can follow.
size_t cursor_check_count(const Cursor *cursor, uint64_t count);

static inline size_t cursor_count(Cursor *cursor) {
  return cursor_check_count(cursor, cursor_number(cursor));
}

// Whether `index` picks one of `count` things that are called `noun`.
static inline bool cursor_check_index(const Cursor *cursor, uint64_t index,
                                      size_t count, const char *noun) {
  if (index < count) return cursor_is_ok(cursor);
  cursor_fail(cursor, "there is no %s #%" PRIu64, noun, index);
  return false;
}

// A size, and that many bytes.
static inline HolmStr cursor_blob(Cursor *cursor) {
  return cursor_bytes(cursor, cursor_number(cursor));
}

// The bytes up to a NUL.
HolmStr cursor_text(Cursor *cursor);

// Skips the padding up to a multiple of `alignment` in the file.
void cursor_align(Cursor *cursor, uint64_t alignment);

// The content of a section.
Cursor cursor_section(Cursor *cursor, uint8_t *id);

#endif  // HOLM_PLUGINS_FORMATS_BYTECODE_CURSOR_H_
