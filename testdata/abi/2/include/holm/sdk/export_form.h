// The form that a GraphDef can hold: each function is one graph, and each
// island wraps one op.

#ifndef HOLM_SDK_EXPORT_FORM_H_
#define HOLM_SDK_EXPORT_FORM_H_

#include "holm/plugin.h"

HOLM_BEGIN_DECLS

// The graph that is all of a function. One of a model is made a graph if need
// be. Returns NULL after an error that names the pass to run first.
HolmOp *holm_export_form_graph(HolmOp *func);

// The op that an island wraps. Returns NULL after such an error.
HolmOp *holm_export_form_op(const HolmOp *island);

// Appends the graph of each function in `module` and in the modules inside it.
// Returns false after such an error, if one is not in that form and lists no
// edges.
bool holm_export_form_find_graphs(HolmArena *arena, const HolmOp *module,
                                  HolmOpList *graphs);

HOLM_END_DECLS

#endif  // HOLM_SDK_EXPORT_FORM_H_
