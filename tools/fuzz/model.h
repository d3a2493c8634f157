// What holds for every format whose models are single files.

#ifndef HOLM_TOOLS_FUZZ_MODEL_H_
#define HOLM_TOOLS_FUZZ_MODEL_H_

#include "tools/fuzz/harness.h"

struct Format {
  const char *name;
  const char *reader;  // The names of its translations.
  const char *writer;
  // Whether it refuses to write each module whose model it would not read.
  bool checks_ir;
};

// Reads a model, or IR. If that succeeds, the module must print faithfully, and
// what is written from it must be read, and then be written the same again. The
// translations run too, with some of their switches flipped.
void CheckModel(std::string_view input, Format format);

#endif  // HOLM_TOOLS_FUZZ_MODEL_H_
