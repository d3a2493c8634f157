// Which files in a model's directory are the model's, and which the user's.

#ifndef HOLM_TOOLS_LIB_MODEL_PARTS_H_
#define HOLM_TOOLS_LIB_MODEL_PARTS_H_

#include "holm/holm.h"

typedef enum PartRole {
  PART_NONE,     // It only lies beside the model.
  PART_UNKNOWN,  // The format does not say. What it writes is the model's.
  PART_NAMED,    // It counts if the model, or whoever runs it, names it.
  PART_IMPLIED,  // A loader takes it for the model's just because it is there.
  PART_MAIN,
} PartRole;

// The role of `path`, which starts in the directory of a model of `format`.
PartRole model_part_role(HolmContext *context, const char *format,
                         const char *path);

// Whether the subdirectory `path` of such a model can hold implied parts.
bool model_parts_lie_in(const char *format, const char *path);

// The format of the model in `directory`, or NULL if there is none.
const char *model_format_in(HolmContext *context, const char *directory);

// Whether `path`, which need not exist, has the place of a part if `directory`
// holds a model of `format`.
bool model_claims(HolmContext *context, HolmArena *arena, const char *format,
                  const char *directory, const char *path);

// The directory of a model that is there and claims `path`, or NULL.
const char *model_that_claims(HolmContext *context, HolmArena *arena,
                              const char *path);

#endif  // HOLM_TOOLS_LIB_MODEL_PARTS_H_
