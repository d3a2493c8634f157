// Which tensors of the checkpoint go to which variables and tables. Only the
// ops that restore them know, so those are followed, also through calls.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_RESTORES_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_RESTORES_H_

#include "holm/sdk/cut.h"
#include "plugins/formats/saved_model/model/model.h"

// A tensor of the checkpoint, and the slice of it if that is not empty.
typedef struct Saved {
  HolmStr key;
  HolmStr slice;
  const HolmType *element;
} Saved;

// An op that takes a resource, and then only such tensors.
typedef struct Restore {
  const char *op;
  const HolmAttr *attrs;
  HOLM_LIST(Saved) tensors;
} Restore;

typedef struct Restores {
  HolmArena *arena;
  HolmTable *by_resource;  // Of Restore *, by the op of the top graph.
} Restores;

// Follows the model's saver, or without one, all that the graph restores.
Restores restores_find(const HolmNamedGraph *graph, const Model *model);

// What restores the resource that `op` opens, or NULL.
const Restore *restores_of(Restores restores, const HolmOp *op);

// Whether `op` opens a variable, of either kind.
bool op_is_variable(const HolmOp *op);

// The name under which ops share a variable.
HolmStr variable_name(const HolmOp *variable);

// The type of what a variable holds, or NULL if it does not say.
const HolmType *variable_type(const HolmOp *variable);

// Where the value of a variable is. If nothing restores it, a saver would have
// kept it under the name of its node.
Saved variable_source(Restores restores, const HolmOp *variable);

// Returns that value, or NULL after an error, also if it does not fit.
const HolmAttr *variable_read(Checkpoint *checkpoint, const HolmOp *variable,
                              Saved source);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_RESTORES_H_
