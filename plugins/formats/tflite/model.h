// A .tflite file as records that agree with each other: every index is in
// range, and every buffer holds its bytes, wherever in the file those are.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_

#include "holm/dialects/tfl.h"
#include "plugins/formats/tflite/appended.h"
#include "plugins/formats/tflite/control_edges.h"
#include "plugins/formats/tflite/decode.h"

// The entries of metadata that the format itself reads or writes.
#define METADATA_BUFFER_LOCATION "buffer_location"
#define METADATA_COMPRESSION "COMPRESSION_METADATA"
#define METADATA_CONTROL_EDGES HOLM_TFL_CONTROL_EDGES_METADATA
#define METADATA_LOCATIONS "debug_metadata"
#define METADATA_MEMORY_PLAN "OfflineMemoryAllocation"
#define METADATA_RUNTIME "min_runtime_version"

// An offset of 1 only holds the place of the field.
enum { FIRST_REAL_OFFSET = 2 };

typedef struct Model {
  Record *root;
  Records subgraphs;
  ControlEdges *edges;  // For each subgraph.
  bool uses_offsets;    // Whether any bytes lay after the flatbuffer.
  Pieces appended;
  HolmStr attachment;  // The zip archive that ends the file.
  size_t attachment_offset;
} Model;

// Whether `bytes` start as a .tflite file does.
bool model_is_recognized(HolmStr bytes);

// Returns false after an error.
bool model_read(const Input *input, HolmStr bytes, Model *model);

// The bytes in a buffer. The index 0 stands for none, whatever is there.
HolmStr model_buffer(const Model *model, int64_t index);

bool model_has_metadata(const Model *model, Name name);

// The OperatorCode of an operator, and the BUILTIN_ value in that.
const Record *model_opcode(const Model *model, const Record *op);
int opcode_builtin(const Record *opcode);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_
