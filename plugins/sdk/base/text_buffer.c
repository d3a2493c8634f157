#include "holm/sdk/text_buffer.h"

#include <stdarg.h>
#include <stdio.h>

// Returns room for `size` more bytes and a NUL.
static char *make_room(HolmTextBuffer *text, size_t size) {
  size_t needed = text->bytes.size + size + 1;
  if (needed > text->bytes.capacity) {
    HolmStr old = holm_text_view(text);
    text->bytes.capacity = needed * 2;
    text->bytes.data = HOLM_NEW(text->arena, char, text->bytes.capacity);
    memcpy(text->bytes.data, old.data, old.size);
  }
  return text->bytes.data + text->bytes.size;
}

void holm_text_add_bytes(HolmTextBuffer *text, HolmStr bytes) {
  if (!bytes.size) return;
  memcpy(make_room(text, bytes.size), bytes.data, bytes.size);
  text->bytes.size += bytes.size;
}

void holm_text_add_format(HolmTextBuffer *text, const char *format, ...) {
  va_list args;
  va_start(args, format);
  int size = vsnprintf(NULL, 0, format, args);
  va_end(args);
  if (size <= 0) return;
  va_start(args, format);
  vsnprintf(make_room(text, (size_t)size), (size_t)size + 1, format, args);
  va_end(args);
  text->bytes.size += (size_t)size;
}

static bool is_legible(uint32_t code) {
  static const uint32_t ILLEGIBLE[][2] = {
      {0x00, 0x1F},            // Control codes.
      {0x7F, 0x9F},            // More of those.
      {0x2028, 0x202E},        // Line breaks and changes of direction.
      {0x2066, 0x2069},        // More of the latter.
      {0xD800, 0xDFFF},        // Halves of UTF-16 pairs.
      {0xFFFE, 0xFFFF},        // Not allowed in XML.
      {0x110000, UINT32_MAX},  // Beyond Unicode.
  };
  for (size_t i = 0; i < HOLM_COUNT(ILLEGIBLE); i++) {
    if (code <= ILLEGIBLE[i][1]) return code < ILLEGIBLE[i][0];
  }
  return false;
}

// The size of the legible character that `bytes` start with, or 0.
static size_t legible_size(const uint8_t *bytes, size_t available) {
  static const uint32_t LEAST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};
  if (bytes[0] < 0x80) return is_legible(bytes[0]);
  size_t size = 0;
  while (bytes[0] & 0x80U >> size) size++;
  if (size < 2 || size >= HOLM_COUNT(LEAST_CODE) || size > available) return 0;
  uint32_t code = bytes[0] & 0x7FU >> size;
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (bytes[i] & 0x3FU);
  }
  return code >= LEAST_CODE[size] && is_legible(code) ? size : 0;
}

void holm_text_add_legibly(HolmTextBuffer *text, HolmStr name) {
  const uint8_t *bytes = (const uint8_t *)name.data;
  for (size_t at = 0; at < name.size;) {
    size_t size = legible_size(bytes + at, name.size - at);
    if (size) {
      holm_text_add_bytes(text, (HolmStr){name.data + at, size});
      at += size;
    } else {
      holm_text_add_format(text, "\\%02X", bytes[at++]);
    }
  }
}
