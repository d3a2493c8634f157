// The metadata that says which operators must run before which.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_CONTROL_EDGES_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_CONTROL_EDGES_H_

#include "plugins/formats/tflite/decode.h"

// Its ends are positions among the operators of a subgraph.
typedef struct ControlEdge {
  uint32_t from;
  uint32_t to;
} ControlEdge;

typedef HOLM_LIST(ControlEdge) ControlEdges;

// Returns the edges of each subgraph, all of which lead forwards, or NULL after
// an error.
ControlEdges *control_edges_decode(const Input *input, HolmStr bytes,
                                   Records subgraphs);

HolmStr control_edges_encode(HolmArena *arena, const ControlEdges *edges,
                             size_t num_subgraphs);

// Whether the bytes are of a version that Holm does not know. An interpreter
// that does not know it either passes over them.
bool control_edges_are_newer(HolmStr bytes);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_CONTROL_EDGES_H_
