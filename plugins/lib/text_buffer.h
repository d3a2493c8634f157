// Text that is put together in an arena.

#ifndef HOLM_PLUGINS_LIB_TEXT_BUFFER_H_
#define HOLM_PLUGINS_LIB_TEXT_BUFFER_H_

#include "holm/plugin.h"

// With only its arena set, it is empty.
typedef struct TextBuffer {
  HolmArena *arena;
  HOLM_LIST(char) bytes;
} TextBuffer;

void text_add_bytes(TextBuffer *text, HolmStr bytes);

static inline void text_add(TextBuffer *text, const char *string) {
  text_add_bytes(text, holm_str(string));
}

static inline void text_add_char(TextBuffer *text, char c) {
  HOLM_PUSH(text->arena, &text->bytes, c);
}

// Adds what printf would print.
void text_add_format(TextBuffer *text, const char *format, ...) HOLM_PRINTF(2);

// Adds a name from a model for people to read, as valid UTF-8 on one line.
// Each byte of a control code, of a character that reorders text or that XML
// forbids, or of no character at all is spelled as in MLIR: \0A, \FF.
void text_add_legibly(TextBuffer *text, HolmStr name);

// The text so far, which is valid until more is added.
static inline HolmStr text_view(const TextBuffer *text) {
  return (HolmStr){text->bytes.size ? text->bytes.data : "", text->bytes.size};
}

static inline void text_clear(TextBuffer *text) { text->bytes.size = 0; }

#endif  // HOLM_PLUGINS_LIB_TEXT_BUFFER_H_
