// What the steps of an export share. For each function they are:
//
//   form.c        finds the ops that will be nodes
//   naming.c      names them, and the arguments and results
//   mold.c        works out what they say besides names and edges
//   node.c        writes each node
//   function.c    writes the graph or the function around them
//
// An op that has a KEPT_NAME is a *kept* one: it is written as it was read,
// where any other is written as TensorFlow would.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORTER_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORTER_H_

#include "plugins/formats/graphdef/export/export.h"
#include "plugins/formats/graphdef/message/entries.h"
#include "plugins/formats/graphdef/message/index.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/graphdef/message/registry.h"
#include "plugins/formats/graphdef/message/schema.h"
#include "plugins/lib/proto/attr_value.h"

// What an attribute belongs to, which decides how it is written.
typedef enum Owner {
  OWNER_KEPT,      // Just as it is.
  OWNER_FUNCTION,  // "tfdtype$..." and "tfshape$..." are a type and a shape.
  OWNER_NODE,      // Also, types lose their references.
  NUM_OWNERS,
} Owner;

typedef struct Mold Mold;

// What will be one node.
typedef struct Step {
  const HolmOp *holder;  // The op in the graph, whose results others use.
  const HolmOp *op;      // That, or the op inside it. NULL if it is empty.
  HolmStr kept_name;     // With that of the function that it was read in.
  HolmStr name;
  const Mold *mold;  // Once it is written.
  bool is_kept;
  bool is_renamed;  // Whether its name is other than a kept one.
} Step;

typedef struct Exporter Exporter;

typedef struct Function {
  Exporter *exporter;
  const HolmOp *op;
  HolmStr name;
  bool is_in_library;
  HOLM_LIST(Step) steps;
  HolmValueList results;
  HolmValueList control_results;
  HolmStr *argument_names;
  HolmStr *result_names;
} Function;

typedef HOLM_LIST(Function *) Functions;

struct Exporter {
  HolmContext *context;
  HolmArena *arena;
  const HolmOp *module;
  ExportOptions options;
  Schema *schema;
  ElementTypes elements;
  const HolmAttr *kept_name;  // The string KEPT_NAME.
  const HolmAttr *label_names[NUM_LABELS];
  const char
      *joint;  // Between the name of an op and a number that sets it apart.

  HolmMap *functions;           // By the names of their symbols.
  HolmMap *values[NUM_OWNERS];  // The Value message for an attribute.
  HolmMap *rests;               // The checked form of a node's KEPT_REST.
  HolmTable *steps;             // Of Step *, by its holder.
  Index molds;
  uint64_t size_of_pieces;

  // These are used again for each node.
  Entries scratch;
  HOLM_LIST(const void *) key;
  HolmWireWriter fields;
};

// The step of an op in a graph whose nodes are named, or NULL.
static inline const Step *step_of(const Exporter *exporter,
                                  const HolmOp *holder) {
  return *(Step **)holm_table_op(exporter->steps, holder);
}

// The function of the library that a flat symbol names, or NULL.
static inline Function *function_named(const Exporter *exporter,
                                       const HolmAttr *symbol) {
  HolmAttrList path = holm_attr_items(symbol);
  Function *function =
      holm_attr_kind(symbol) == HOLM_ATTR_SYMBOL && path.size == 1
          ? holm_map_get(exporter->functions, path.data[0])
          : NULL;
  return function && function->is_in_library ? function : NULL;
}

// The dictionary of one argument or result, or NULL. `list` is "arg_attrs" or
// "res_attrs".
static inline const HolmAttr *value_attrs(const HolmOp *func, const char *list,
                                          size_t index) {
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, list));
  return index < dicts.size ? dicts.data[index] : NULL;
}

// A string in a dictionary, which is empty if it is absent.
static inline HolmStr string_in(const HolmAttr *dict, const char *name) {
  const HolmAttr *attr = holm_dict_get(dict, holm_str(name));
  return holm_attr_kind(attr) == HOLM_ATTR_STRING ? holm_attr_as_str(attr)
                                                  : holm_str("");
}

// Reports an error at `op` if more has been written than a message may have.
static inline bool check_size(const Exporter *exporter, const HolmOp *op,
                              const HolmWireWriter *writer) {
  return exporter->size_of_pieces + writer->size <= INT32_MAX ||
         holm_op_error(op, "does not fit the 2 GB that a GraphDef may have");
}

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_EXPORTER_H_
