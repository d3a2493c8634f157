// Text that is put together in an arena.

#ifndef HOLM_SDK_TEXT_BUFFER_H_
#define HOLM_SDK_TEXT_BUFFER_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// With only its arena set, it is empty.
typedef struct HolmTextBuffer {
  HolmArena *arena;
  HOLM_LIST(char) bytes;
} HolmTextBuffer;

// Appends some bytes.
void holm_text_add_bytes(HolmTextBuffer *text, HolmStr bytes);

// Appends a C string.
static inline void holm_text_add(HolmTextBuffer *text, const char *string) {
  holm_text_add_bytes(text, holm_str(string));
}

// Appends one character.
static inline void holm_text_add_char(HolmTextBuffer *text, char c) {
  HOLM_PUSH(text->arena, &text->bytes, c);
}

// Adds what printf would print.
void holm_text_add_format(HolmTextBuffer *text, const char *format, ...)
    HOLM_PRINTF(2);

// Adds a name from a model for people to read, as valid UTF-8 on one line.
// Each byte of a control code, of a character that reorders text or that XML
// forbids, or of no character at all is spelled as in MLIR: \0A, \FF.
void holm_text_add_legibly(HolmTextBuffer *text, HolmStr name);

// The text so far, which is valid until more is added.
static inline HolmStr holm_text_view(const HolmTextBuffer *text) {
  HolmStr view = {text->bytes.size ? text->bytes.data : "", text->bytes.size};
  return view;
}

// Empties the text, and keeps its room.
static inline void holm_text_clear(HolmTextBuffer *text) {
  text->bytes.size = 0;
}

HOLM_END_DECLS

#endif  // HOLM_SDK_TEXT_BUFFER_H_
