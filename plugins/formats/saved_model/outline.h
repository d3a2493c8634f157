// An outline of a meta graph's graph as it was read. It shows later whether the
// rest of the model still fits the graph that passes have made of it.
//
// It is itself a graph in wire format, with the nodes, and the signatures of
// the functions that are named from outside.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_OUTLINE_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_OUTLINE_H_

#include "plugins/formats/saved_model/references.h"

// The keys of `functions` are the names of those, as string attributes. A node
// keeps only its name, its op and its inputs.
HolmStr outline_make(HolmArena *arena, HolmContext *context, HolmStr graph,
                     const HolmMap *functions);

// These return NULL, or in what way `graph` does not fit.

// Each function must be there, and take and give the same types.
const char *outline_check_functions(HolmArena *arena, HolmContext *context,
                                    HolmStr outline, HolmStr graph);

// Each named node must be there. Calling a signature, initializing, saving and
// restoring must each run the effects that they did, and need no other feeds.
const char *outline_check_nodes(HolmArena *arena, HolmContext *context,
                                HolmStr outline, HolmStr graph,
                                ReferenceList references);

// Whether `graph` lacks a node that the model only has a record of.
bool outline_loses_records(HolmArena *arena, HolmContext *context,
                           HolmStr outline, HolmStr graph,
                           ReferenceList references);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_OUTLINE_H_
