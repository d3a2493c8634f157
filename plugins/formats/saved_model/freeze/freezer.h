// What the steps of freezing a model share.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_FREEZER_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_FREEZER_H_

#include "plugins/formats/saved_model/model/restores.h"

typedef struct Freezer {
  HolmPass *pass;
  HolmArena *arena;
  HolmContext *context;
  HolmOp *module;
  bool is_for_directory;
  Model model;
  HolmNamedGraph graph;
  Restores restores;
  Checkpoint *checkpoint;  // NULL until it is needed.

  // What callers and loaders of the result name.
  Signatures signatures;
  HolmValueList inputs, outputs;
  HolmValue *initializer;  // A control edge, or NULL.

  HolmTable *known_values;  // Of attributes, by variable: the paths of assets.
  HolmOpList restored;   // The variables that stay, and are in the checkpoint.
  HolmWireWriter saver;  // The fields of the meta graph that restore those.
} Freezer;

// The functions that return a bool or a pointer give false or NULL after an
// error.

// freeze.c
Checkpoint *freezer_checkpoint(Freezer *freezer, const HolmOp *user);
// Adds a node at the end of the graph, and returns its first result.
HolmValue *freezer_add(Freezer *freezer, const char *name,
                       const HolmOpSpec *spec);
HolmValue *freezer_add_constant(Freezer *freezer, const char *name,
                                const HolmAttr *value);
// Replaces `op`, which has one result, with a constant of the same name.
void freezer_make_constant(const Freezer *freezer, HolmOp *op,
                           const HolmAttr *value);

// ends.c: chooses and names the inputs and the outputs.
bool ends_choose(Freezer *freezer);

// loading.c: what a loader does before the first call.
bool loading_keep_assets(Freezer *freezer);
bool loading_import_tables(Freezer *freezer);
void loading_add_saver(Freezer *freezer);
void loading_describe(Freezer *freezer);

// variables.c
bool variables_freeze(Freezer *freezer);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_FREEZE_FREEZER_H_
