// A .tflite file as records that agree with each other: every index is in
// range, and every buffer holds its bytes, wherever in the file those are.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_

#include "plugins/formats/tflite/control_edges.h"
#include "plugins/formats/tflite/decode.h"

// The entries of metadata that the format itself reads or writes.
#define METADATA_BUFFER_LOCATION "buffer_location"
#define METADATA_CONTROL_EDGES "model_control_dependencies"
#define METADATA_LOCATIONS "debug_metadata"
#define METADATA_RUNTIME "min_runtime_version"

typedef struct Model {
  Record *root;
  Records subgraphs;
  ControlEdges *edges;  // For each subgraph.
  bool uses_offsets;    // Whether any bytes lay after the flatbuffer.
  HolmStr attachment;   // What follows all that, such as a zip archive.
  size_t attachment_offset;
} Model;

// Whether `bytes` start as a .tflite file does.
bool model_is_recognized(HolmStr bytes);

// Returns false after an error.
bool model_read(const Input *input, HolmStr bytes, Model *model);

// The bytes in a buffer.
HolmStr model_buffer(const Model *model, int64_t index);

// The OperatorCode of an operator, and the BUILTIN_ value in that.
const Record *model_opcode(const Model *model, const Record *op);
int opcode_builtin(const Record *opcode);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_MODEL_H_
