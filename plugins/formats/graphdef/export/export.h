// Makes a GraphDef of a module: @main becomes the graph, and the other
// functions its library. What a lossless import has kept is put back.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORT_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORT_H_

#include "plugins/formats/graphdef/export/lent.h"

// Parts of a Graph message that each have whole nodes.
typedef HOLM_LIST(HolmStr) Pieces;

// A zeroed one is what holm-opt uses.
typedef struct ExportOptions {
  // Accepts only what TensorFlow's export does, and orders the library and
  // numbers clashing names as that does.
  bool is_as_tensorflow;
  bool puts_main_in_library;
  bool uses_original_names;
  Lent *lent;  // Takes the large tensors, unless it is NULL.
  // Unless it is NULL, takes the start of a large message, which is then never
  // moved to make room. The result is only what follows.
  Pieces *pieces;
} ExportOptions;

// Returns `module` if each function is a graph with an island for each op.
// Otherwise returns a copy in that form, which the caller erases, or NULL after
// an error.
HolmOp *graphdef_lower(const HolmOp *module);

// Gives a Graph message that lives in `arena`, for a module in any form that
// verifies. Returns false after an error.
bool graphdef_export(HolmArena *arena, const HolmOp *module,
                     ExportOptions options, HolmStr *graph);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORT_H_
