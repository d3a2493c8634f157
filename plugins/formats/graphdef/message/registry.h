// What each type of node takes and gives, in the terms of the wire format.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_

#include "holm/sdk/signature.h"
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
  // The attributes that an op does not hold, as its values tell them.
  HOLM_LIST(const HolmTfAttrDef *) derived;
  const HolmTfSignature *signature;  // NULL for a function.
} NodeType;

// The type whose op has a signature, or NULL.
const NodeType *registry_find(HolmContext *context, HolmStr name);

// The derived attribute that has this name, or NULL. `type` may be NULL.
const HolmTfAttrDef *registry_derived(const NodeType *type, HolmStr attr);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_REGISTRY_H_
