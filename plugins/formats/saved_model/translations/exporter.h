// What both ways of bringing a SavedModel into the tf_saved_model dialect
// share.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_TRANSLATIONS_EXPORTER_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_TRANSLATIONS_EXPORTER_H_

#include "plugins/formats/saved_model/model/restores.h"

#define BOUND_INPUT "tf_saved_model.bound_input"
#define EXPORTED_NAMES "tf_saved_model.exported_names"
#define INDEX_PATH "tf_saved_model.index_path"

typedef struct Exporter {
  HolmArena *arena;
  HolmContext *context;
  HolmOp *module;
  HolmSymbols *symbols;
  Model model;
  HolmNamedGraph graph;
  HolmStr wanted;  // The names to export, with commas between. If empty, all.
  Checkpoint *checkpoint;
} Exporter;

// The functions that return a bool or a pointer give false or NULL after an
// error.

// translations.c
bool exporter_wants(const Exporter *exporter, HolmStr name);
Checkpoint *exporter_checkpoint(Exporter *exporter);
const HolmAttr *exporter_string(const Exporter *exporter, HolmStr text);
// A dictionary of one entry, and an array of one item.
const HolmAttr *exporter_dict(const Exporter *exporter, const char *name,
                              const HolmAttr *value);
const HolmAttr *exporter_array(const Exporter *exporter, const HolmAttr *item);
HolmOp *exporter_add_global(Exporter *exporter, HolmStr name,
                            const HolmAttr *value, bool is_mutable);
HolmOp *exporter_add_asset(Exporter *exporter, HolmStr filename);
// Adds an argument that is bound to one of those to `func`, whose type and
// attributes are yet to be set, and appends its dictionary.
HolmValue *exporter_bind(const Exporter *exporter, HolmOp *func,
                         const HolmOp *bound, HolmAttrList *dicts);

// signatures.c
bool signatures_export(Exporter *exporter, bool lifts_variables);

// objects.c
bool objects_export(Exporter *exporter);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_TRANSLATIONS_EXPORTER_H_
