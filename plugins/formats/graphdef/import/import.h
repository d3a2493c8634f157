// Makes a module of a GraphDef: the graph becomes @main, and the functions of
// its library follow.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORT_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORT_H_

#include "plugins/formats/graphdef/message/dtypes.h"

// A tensor that becomes an argument of @main.
typedef struct Feed {
  HolmStr name;
  HolmShape shape;
  const HolmType *element;  // With NULL, that of the tensor.
  bool has_shape;
} Feed;

typedef HOLM_LIST(Feed) Feeds;
typedef HOLM_LIST(HolmStr) Words;

// The flags that docs/graphdef.md describes. A zeroed one is what holm-opt
// uses.
typedef struct ImportOptions {
  Feeds feeds;
  Words outputs;
  Words control_outputs;
  HolmStr debug_info;  // A DebugInfo message.
  HolmStr compile_device_type;
  bool is_as_tensorflow;  // Gives the module that TensorFlow's import gives.
  bool declares_functions;
  bool prunes;
  bool converts_fed_inputs;
  bool is_function;
  bool trusts_output_shapes;
  bool needs_output_shapes;
  bool allows_soft_placement;
  bool notes_original_names;
} ImportOptions;

// Imports so that export gives the same graph back. Each function keeps its
// name as its symbol (unless that is "main"), and is private. @main gives the
// outputs of the nodes that nothing uses.
//
// `graph` was read from `source`, and is in the normal form of schema.h. Large
// constants that still lie in the source's bytes are not copied. Returns a
// module that is not yet verified, or NULL after an error.
HolmOp *graphdef_import(const HolmSource *source, HolmStr graph,
                        const ImportOptions *options);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORT_H_
