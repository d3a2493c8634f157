// The translations that plugins offer, and their options as flags.

#ifndef HOLM_TOOLS_TRANSLATE_TRANSLATIONS_H_
#define HOLM_TOOLS_TRANSLATE_TRANSLATIONS_H_

#include "tools/lib/job.h"

// A translation, with all that the command line says about it.
typedef struct Request {
  Tool *tool;
  const HolmTranslationDef *def;
  const HolmAttr *options;
  const JobSettings *settings;
} Request;

// Reads the flags that all translations take, from HOLM_TRANSLATE_FLAGS and
// then from `argv`. Returns false after reporting a wrong command line.
bool translations_read_settings(Tool *tool, char **argv, JobSettings *settings);

// Finds the one translation among the flags that `first_reading` did not know,
// and reads `argv` again with the options of its plugin. Returns false after a
// diagnostic.
bool translations_read_request(Tool *tool, char **argv,
                               const JobSettings *first_reading,
                               Request *request);

void translations_print_help(Tool *tool);

#endif  // HOLM_TOOLS_TRANSLATE_TRANSLATIONS_H_
