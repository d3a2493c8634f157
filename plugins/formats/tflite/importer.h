// What the parts of the importer share. First each subgraph is surveyed, which
// gives the type of its function, and then the bodies are built.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_IMPORTER_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_IMPORTER_H_

#include "plugins/formats/tflite/import.h"
#include "plugins/formats/tflite/kept.h"
#include "plugins/formats/tflite/locations.h"
#include "plugins/formats/tflite/model.h"

typedef struct ImportedTensor {
  const Record *record;
  HolmValue *value;    // NULL until it is defined.
  HolmValue *weights;  // The same, for the uses that need a narrow range.
  bool is_computed;    // Whether it is an input, or an operator gives it.
  bool is_output;
  bool has_narrow_use;
  bool has_full_use;
  bool has_custom_use;
  // Whether several values stand for it, as when an operator overwrites it.
  bool is_shared;
  bool is_referenced;  // Whether more than operators may know its index.
} ImportedTensor;

typedef struct ImportedGraph {
  size_t index;
  const Record *record;
  const Record *signature;  // NULL if it has none.
  bool is_entry;
  bool is_public;  // Whether more than the module's ops may call it.
  ImportedTensor *tensors;
  Ints inputs;
  Ints outputs;
  bool *is_pruned;  // For each operator.
  const HolmType *type;
  HolmBlock *body;
} ImportedGraph;

typedef struct Importer {
  Input input;
  Scope scope;
  const ImportOptions *options;
  Model model;
  HolmLoc loc;  // Of the file.
  LocationReader locations;
  ImportedGraph *graphs;
  HolmMap *functions_by_name;  // Of the first subgraph with each name.
  bool is_opaque;              // As model_is_opaque says.
  bool is_compressed;  // Whether a constant may have fewer bytes than elements.
  uint32_t num_variables;
} Importer;

// Those that give false or NULL have reported an error.

// ## import_survey.c

// Chooses the inputs, outputs and operators, and finds the function's type.
bool import_survey(Importer *importer, ImportedGraph *graph);

// Marks the tensors that signatures name beside the inputs and outputs, once
// all subgraphs are surveyed.
void import_survey_signatures(const Importer *importer);

// The op for a builtin operator, or NULL if the dialect has none.
const OpDef *import_op_def(const Importer *importer, const Record *op);

bool import_is_narrow_use(const OpDef *def, size_t operand);

// ## import_tensors.c

// The type of a tensor, as its function returns it.
const HolmType *import_tensor_type(const Importer *importer,
                                   const ImportedTensor *tensor);

HolmLoc import_tensor_loc(const Importer *importer, const Record *tensor);

// Makes `value` stand for a tensor.
bool import_define(Importer *importer, ImportedGraph *graph, int32_t index,
                   HolmValue *value);

// The value of a tensor. A constant is made at its first use.
HolmValue *import_use(Importer *importer, ImportedGraph *graph, int32_t index,
                      bool is_narrow_use);

// What to keep of a tensor that `op` gives as `value`, or with NULL for both,
// of one that has no value. That is NULL if there is nothing.
const HolmAttr *import_kept_tensor(const Importer *importer,
                                   const ImportedGraph *graph, int32_t index,
                                   const HolmOp *op, const HolmValue *value);

// Gives `op` what there is to keep of the tensors that it gives.
void import_keep_results(const Importer *importer, const ImportedGraph *graph,
                         HolmOp *op, Ints indices);

// ## import_operator.c

// Adds the op for an operator to the body.
HolmOp *import_operator(Importer *importer, ImportedGraph *graph, size_t index,
                        HolmValueList operands, HolmLoc loc);

// Adds an op without operands and with one result, and returns that.
HolmValue *import_add_leaf(const ImportedGraph *graph, Name name, HolmLoc loc,
                           const HolmType *type, Entries *attrs);
HolmValue *import_add_no_value(const ImportedGraph *graph, HolmLoc loc);

// ## import_function.c

HolmOp *import_function(Importer *importer, ImportedGraph *graph,
                        HolmBlock *block);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_IMPORTER_H_
