// What the parts of the exporter share. They build records, in which buffers
// and tensors go by their order of arrival until all are known and can be
// ranked.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_EXPORTER_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_EXPORTER_H_

#include "holm/sdk/location_names.h"
#include "plugins/formats/tflite/control_edges.h"
#include "plugins/formats/tflite/export.h"
#include "plugins/formats/tflite/locations.h"
#include "plugins/formats/tflite/operators.h"
#include "plugins/formats/tflite/ranking.h"

typedef struct Buffers {
  Ranking ranking;
  Record *first;  // No tensor has its data, if it has any.
  Record *empty;
  HOLM_LIST(Cell *) references;  // The fields that hold arrivals.
  HolmMap *by_constant;
  HolmMap *metadata;       // The buffers that must stay in the flatbuffer.
  uint64_t repeated_size;  // Of the buffers that repeat one element.
  uint64_t packed_size;    // For constant_spend.
} Buffers;

typedef struct Exporter {
  Scope scope;
  const ExportOptions *options;
  const HolmOp *module;
  const HolmAttr *kept;  // Of the module, or NULL.
  Encoding encoding;
  Buffers buffers;
  LocationWriter *locations;  // NULL unless they are wanted.

  Records opcodes;
  HolmMap *opcode_indices;

  HolmTable *values;  // An ExportedValue for each.
  HolmTable *spans;   // A Span for each control node.
  HolmUniquifier *names;
  HolmMap *taken_names;
  bool is_main_renamed;  // Whether the first function takes that name.
  bool is_compressed;  // Whether a constant may have fewer bytes than elements.

  // By subgraph.
  HolmOpList functions;
  Records subgraphs;
  Ranking *tensors;
  ControlEdges *edges;
} Exporter;

typedef struct ExportedValue {
  int32_t tensor;  // Its arrival.
  uint32_t num_uses;
  bool is_state;  // Whether an operator updates it in place.
  bool is_returned;
  const HolmOp *statistics;
  const HolmAttr *name;
} ExportedValue;

// The operators in a control node.
typedef struct Span {
  uint32_t first;
  uint32_t end;
} Span;

typedef struct ExportedOperator {
  Record *record;
  // Whether those go by their indices in a file, and not by their arrivals.
  bool has_kept_intermediates;
} ExportedOperator;

// A subgraph in the making.
typedef struct ExportedGraph {
  Exporter *exporter;
  size_t index;
  const HolmOp *function;
  Records tensors;  // By arrival.
  HolmMap
      *shared;  // From each index with KEY_IS_SHARED to an arrival, plus one.
  HOLM_LIST(ExportedOperator) operators;
} ExportedGraph;

// Notes that TensorFlow would encode a field, or the WHOLE_RECORD, at this
// point.
static inline void export_plan(Exporter *exporter, Record *record, int slot) {
  if (exporter->options->layout != LAYOUT_TRAILING)
    HOLM_PUSH(exporter->scope.arena, &exporter->encoding.plan,
              (Part){record, slot});
}

// Those that give false or NULL have reported an error.

// ## export_buffers.c

void export_start_buffers(Exporter *exporter);

// Adds a buffer and returns its arrival. `rank` is its index in a file, or
// UNRANKED. Buffers of one rank become one if they hold the same.
uint32_t export_buffer(Exporter *exporter, Cell bytes, int64_t rank,
                       bool is_metadata);

// Sets a field to a buffer's arrival, to be replaced with its index.
void export_refer_to_buffer(Exporter *exporter, Record *record, int slot,
                            uint32_t arrival);

// The size of all buffers and custom options so far.
uint64_t export_size_of_weights(const Exporter *exporter);

// Gives the model its buffers, and returns their indices by arrival.
const int32_t *export_finish_buffers(Exporter *exporter);

// ## export_metadata.c

// Reads the data and the index of a buffer that the module keeps.
bool export_read_kept_buffer(const Exporter *exporter, const HolmAttr *dict,
                             Cell *bytes, int64_t *rank);

// Gives the model its metadata, once it has its subgraphs and its layout.
bool export_metadata(Exporter *exporter);

// ## export_tensors.c

// What is known of a value, or of the one that a control node yields as it.
ExportedValue *export_value(const Exporter *exporter, const HolmValue *value);

// Gives the names in tf.entry_function to their values.
void export_name_interface(const ExportedGraph *graph);

// These add the tensors for the arguments, for the results of an op, and for
// what the function keeps beside those.
bool export_arguments(ExportedGraph *graph);
bool export_results(ExportedGraph *graph, const HolmOp *op);
bool export_other_tensors(ExportedGraph *graph);

// Adds the intermediate tensors of an LSTM, and appends their arrivals.
bool export_intermediates(ExportedGraph *graph, const HolmOp *op,
                          Ints *arrivals);

// Checks that the tensor that had `index` in a file is still there.
bool export_check_tensor(const Exporter *exporter, size_t subgraph,
                         int64_t index);

// ## export_operator.c

// Adds the tensors and the operator for an op. `location` is its index among
// the locations, or -1.
bool export_operator(ExportedGraph *graph, const HolmOp *op, int64_t location);

// ## export_function.c

Record *export_function(Exporter *exporter, size_t index);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_EXPORTER_H_
