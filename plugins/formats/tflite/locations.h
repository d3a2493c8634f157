// The locations of ops, as a flatbuffer of their own in a model's metadata.
// Each subgraph and operator has its index into that.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_LOCATIONS_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_LOCATIONS_H_

#include "plugins/formats/tflite/decode.h"

// A zeroed one has no locations.
typedef struct LocationReader {
  const Record *table;  // A ConversionDebugMetadata.
  HolmLoc *locs;        // For each of its attributes.
} LocationReader;

// Returns false after an error.
bool locations_decode(const Input *input, HolmStr bytes,
                      LocationReader *reader);

// Sets `*loc` if the operator has a location.
void locations_find(const LocationReader *reader, const Record *subgraph,
                    const Record *op, HolmLoc *loc);

typedef struct LocationWriter LocationWriter;

LocationWriter *locations_create_writer(HolmContext *context, HolmArena *arena);

// Adds the location of an op to the current subgraph, and returns its index.
size_t locations_add(LocationWriter *writer, HolmLoc loc);

// Ends the current subgraph, and returns its index.
size_t locations_end_subgraph(LocationWriter *writer);

// The bytes are empty if they would be too many.
HolmStr locations_encode(LocationWriter *writer);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_LOCATIONS_H_
