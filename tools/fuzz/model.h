// What holds for every format whose models are single files.

#ifndef HOLM_TOOLS_FUZZ_MODEL_H_
#define HOLM_TOOLS_FUZZ_MODEL_H_

#include <string_view>

#include "tools/fuzz/harness.h"

// Reads a model. If that succeeds, the module must print faithfully, and what
// is written from it must be read, and then be written the same again.
void CheckModel(Session &session, std::string_view input,
                const std::string &format);

// Reads and writes a model as holm-translate does, with some switches flipped.
void CheckTranslations(Session &session, std::string_view input,
                       const std::string &import, const std::string &output);

#endif  // HOLM_TOOLS_FUZZ_MODEL_H_
