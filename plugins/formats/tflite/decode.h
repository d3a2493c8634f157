// From a flatbuffer to records, checking each byte that is read.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_DECODE_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_DECODE_H_

#include "plugins/formats/tflite/record.h"

// The file that is being read.
typedef struct Input {
  HolmContext *context;
  HolmArena *arena;
  const char *path;
} Input;

// Reports an error about that file, and gives false.
#define INPUT_ERROR(input, ...) \
  holm_file_error((input)->context, (input)->path, __VA_ARGS__)

// Returns the root of the flatbuffer that `bytes` start with, and sets `*end`
// to where its last object ends. `what` names it in messages. Returns NULL
// after an error, which anything that the schema does not have is too.
Record *decode_root(const Input *input, HolmStr bytes, int table,
                    const char *what, size_t *end);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_DECODE_H_
