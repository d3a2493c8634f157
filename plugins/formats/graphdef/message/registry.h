// What each type of node takes and gives: TensorFlow's op registry, and how the
// tf dialect derives attributes from types.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_

#include "plugins/formats/graphdef/message/dtypes.h"

// A named group of inputs or outputs. The strings name attributes, or are NULL.
typedef struct Port {
  const char *name;
  const char *type_attr;
  const char *number_attr;
  const char *type_list_attr;
  DataType dtype;  // If no attribute gives it.
  bool is_ref;
} Port;

typedef struct Default {
  const char *name;
  HolmStr value;  // A Value message.
} Default;

typedef enum Derivation {
  DERIVE_COUNT,
  DERIVE_ELEMENT_TYPE,
  DERIVE_ELEMENT_TYPES,
  DERIVE_SHAPE,
  DERIVE_SHAPES,
  DERIVE_SUBTYPE_ELEMENT_TYPE,
  DERIVE_SUBTYPE_SHAPE,
} Derivation;

typedef enum Side { FROM_OPERANDS, FROM_RESULTS } Side;

// An attribute that an op does not hold, as a group of its values tells it.
typedef struct Recipe {
  const char *name;
  Derivation derivation;
  Side side;
  uint32_t group;
} Recipe;

#define ARRAY_OF(type) \
  struct {             \
    const type *data;  \
    size_t size;       \
  }

typedef ARRAY_OF(Port) Ports;

typedef struct NodeType {
  const char *name;
  Ports inputs;
  Ports outputs;
  ARRAY_OF(Default) defaults;
  ARRAY_OF(Recipe) recipes;
  // Those that the dialect has as i32, with a space after each. Or NULL.
  const char *narrow_attrs;
} NodeType;

// The registered type that has this name, or NULL.
const NodeType *registry_find(HolmStr name);

// The recipe for an attribute, or NULL. `type` may be NULL.
const Recipe *registry_recipe(const NodeType *type, HolmStr attr);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_
