#include "plugins/formats/bytecode/cursor.h"

#include <limits.h>

#include "holm/strings.h"

enum { SECTION_IS_ALIGNED = 0x80 };

static size_t offset_of(const Cursor *cursor) {
  HolmStr file = holm_source_bytes(cursor->input->source);
  return (size_t)(cursor->rest.data - file.data);
}

bool cursor_fail(const Cursor *cursor, const char *format, ...) {
  if (!cursor_is_ok(cursor)) return false;
  cursor->input->has_failed = true;
  HolmArena *arena = holm_arena_create();
  va_list args;
  va_start(args, format);
  const char *message = holm_arena_vformat(arena, format, args);
  va_end(args);
  const HolmSource *source = cursor->input->source;
  holm_file_error(holm_source_context(source), holm_source_name(source),
                  "at byte %zu of this MLIR bytecode, %s", offset_of(cursor),
                  message);
  holm_arena_destroy(arena);
  return false;
}

bool cursor_expect_end(const Cursor *cursor, const char *what) {
  if (cursor->rest.size) cursor_fail(cursor, "%s goes on past its end", what);
  return cursor_is_ok(cursor);
}

size_t cursor_check_count(const Cursor *cursor, uint64_t count) {
  if (count > cursor->rest.size)
    cursor_fail(cursor, "the data is cut short or damaged");
  return cursor_is_ok(cursor) ? count : 0;
}

HolmStr cursor_bytes(Cursor *cursor, uint64_t size) {
  return holm_str_take(&cursor->rest, cursor_check_count(cursor, size));
}

Cursor cursor_part(Cursor *cursor, uint64_t size) {
  return (Cursor){cursor->input, cursor_bytes(cursor, size)};
}

uint8_t cursor_byte(Cursor *cursor) {
  HolmStr byte = cursor_bytes(cursor, 1);
  return byte.size ? (uint8_t)byte.data[0] : 0;
}

// Each zero at the low end of the first byte stands for one more byte.
uint64_t cursor_number(Cursor *cursor) {
  uint64_t first = cursor_byte(cursor);
  unsigned more = first ? (unsigned)__builtin_ctzll(first) : CHAR_BIT;
  HolmStr bytes = cursor_bytes(cursor, more);
  uint64_t high = 0;
  memcpy(&high, bytes.data, bytes.size);
  if (!cursor_is_ok(cursor)) return 0;
  return first ? (high << CHAR_BIT | first) >> (more + 1) : high;
}

int64_t cursor_signed_number(Cursor *cursor) {
  bool is_negative;
  uint64_t bits = cursor_flagged_number(cursor, &is_negative);
  return (int64_t)(is_negative ? ~bits : bits);
}

uint64_t cursor_flagged_number(Cursor *cursor, bool *flag) {
  uint64_t number = cursor_number(cursor);
  *flag = number & 1;
  return number >> 1;
}

HolmStr cursor_text(Cursor *cursor) {
  size_t size = strnlen(cursor->rest.data, cursor->rest.size);
  HolmStr text = cursor_bytes(cursor, size);
  cursor_byte(cursor);
  return text;
}

void cursor_align(Cursor *cursor, uint64_t alignment) {
  if (__builtin_popcountll(alignment) != 1)
    cursor_fail(cursor, "an alignment is not a power of two");
  cursor_bytes(cursor, -offset_of(cursor) & (alignment - 1));
}

Cursor cursor_section(Cursor *cursor, uint8_t *id) {
  uint8_t head = cursor_byte(cursor);
  *id = head & ~SECTION_IS_ALIGNED;
  uint64_t size = cursor_number(cursor);
  if (head & SECTION_IS_ALIGNED) cursor_align(cursor, cursor_number(cursor));
  return cursor_part(cursor, size);
}
