// The nodes and functions that the rest of a meta graph names.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_REFERENCES_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_REFERENCES_H_

#include "plugins/formats/graphdef/message/wire.h"

// What a caller does with a named node or tensor.
typedef enum Purpose {
  PURPOSE_RESULT,   // Fetches it, as the output of a signature.
  PURPOSE_EFFECTS,  // Runs it, to initialize, save or restore.
  PURPOSE_FEED,     // Feeds it, or reads its value from the node itself.
  PURPOSE_OTHER,
  PURPOSE_RECORD,  // Only looks it up, as a node inside a Switch/Merge loop.
} Purpose;

typedef struct Reference {
  HolmStr name;       // As in "node" or "node:1". The graph may lack it.
  const char *owner;  // For messages, as in: the signature "serve".
  Purpose purpose;
} Reference;

typedef HOLM_LIST(Reference) ReferenceList;

// A tensor inside a function, which a custom gradient of that function reads.
typedef struct Capture {
  HolmStr tensor;
  HolmStr function;
} Capture;

// Those of one owner and purpose follow each other.
typedef struct References {
  ReferenceList nodes;
  HOLM_LIST(HolmStr) functions;
  HOLM_LIST(Capture) captures;
} References;

References references_find(HolmArena *arena, HolmContext *context,
                           HolmStr meta_graph);

// Whether a field of a meta graph is a collection of such records.
bool references_are_contexts(WireField field);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_REFERENCES_H_
