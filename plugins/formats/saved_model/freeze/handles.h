// Where the handles and the references of variables go, and what is done with
// them. Values that flow into each other are one *web*.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_HANDLES_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_HANDLES_H_

#include "holm/plugin.h"

typedef struct Web {
  HolmOpList variables;  // The ops that open them.
  HolmValueList values;
  HolmOpList reads;
  // An op that writes it, or does with it what no value would do for. Or NULL.
  const HolmOp *obstacle;
} Web;

typedef HOLM_LIST(Web *) Webs;

// The webs that have a variable, in the order of the text.
Webs handles_find(HolmArena *arena, HolmOp *module);

// Makes each value of a web a tensor of `type`, and each read an op that takes
// that. The caller replaces the variables, and then calls the next function.
void handles_dissolve(HolmArena *arena, const Web *web, const HolmType *type);

// Brings the types of islands, graphs and functions up to date.
void handles_settle_types(HolmArena *arena, HolmOp *module);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_HANDLES_H_
