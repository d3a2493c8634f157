// Telling what a file is from its bytes.

#ifndef HOLM_PLUGINS_FALLBACKS_FILE_KINDS_KINDS_H_
#define HOLM_PLUGINS_FALLBACKS_FILE_KINDS_KINDS_H_

#include "holm/plugin.h"

// The formats that come with Holm.
typedef enum Family {
  FAMILY_NONE,
  FAMILY_MLIR,
  FAMILY_BYTECODE,
  FAMILY_GRAPHDEF,
  FAMILY_SAVED_MODEL,
  FAMILY_TFLITE,
} Family;

typedef struct Kind {
  const char *noun;  // NULL if the bytes say nothing.
  const char *advice;
  Family family;  // That which reads it.
} Kind;

// `bytes` are those of a source.
Kind kind_of(HolmStr bytes);

// Whether a byte that no text has comes before the first string or comment.
bool kind_is_binary(HolmStr bytes);

#endif  // HOLM_PLUGINS_FALLBACKS_FILE_KINDS_KINDS_H_
