// The one representation of types, attributes and locations: interned nodes.
//
// A node's content is a tag, two children and the data that follows it. What
// each kind keeps there:
//
//   kind              extra          first     second     data
//   integer type      width, sign
//   float type                                            format address
//   complex                          part
//   shaped type       is unranked    element   trailer    dimensions
//   tuple, function   input count                         types
//   integer, float                   type                 64 bits
//   string                           type                 bytes
//   type attribute                   type
//   array, symbol                                         attributes
//   dictionary        see dict.c                          names and values
//   dense, dense array               type                 bytes
//   borrowed dense    1              type                 address and size
//   lazy dense        2              type                 see lazy_dense.c
//   dense strings, sparse            type                 attributes
//   dense resource                   type                 blob address
//   dialect type or attribute        type      name       attributes
//   opaque type or attribute         type                 text
//   location          HolmLocKind    label                numbers or locations
//
// A shaped type's trailer is the array of attributes after its element type. A
// location's label is its file, its name or its metadata. A name without a
// child is just its string, unless it has to be an attribute.

#ifndef HOLM_CORE_IR_NODE_H_
#define HOLM_CORE_IR_NODE_H_

#include "core/ir/context.h"
#include "core/support/float_format.h"
#include "holm/attr.h"
#include "holm/type.h"

HOLM_BEGIN_DECLS

enum { HOLM_WEIGHT_UNIT = 16 };

typedef struct HolmNode {
  uint64_t tag;
  uint64_t size : 40;  // Of the data.
  // Aliases let a short text describe an enormous or very deep node. With the
  // depth and the weight, the parser refuses one before anything recurses.
  uint64_t depth : 16;
  uint64_t has_symbols : 1;
  uint64_t has_locations : 1;
  uint64_t has_blobs : 1;
  // Of a location: a bit for its own HolmLocKind and for each among its
  // descendants.
  uint64_t loc_kinds : 5;
  HolmNodeLink first;
  HolmNodeLink second;
  uint32_t weight;    // Roughly its printed size, in those units of bytes.
  uint32_t number;    // Rises as a thread makes nodes.
  HolmTextLink text;  // Atomic. Its printed form, once somebody has asked.
  HolmNodeLink first_user;  // Atomic. See node.c.
} HolmNode;

struct HolmType {
  HolmNode node;
};

struct HolmAttr {
  HolmNode node;
};

// The parts of a tag. The kind is in its low bits.
enum {
  HOLM_NODE_KIND_MASK = 0x3F,
  HOLM_NODE_IS_TYPE = 0x40,
  HOLM_NODE_HOLDS_NODES = 0x80,  // Its data is an array of nodes or locations.
  HOLM_NODE_EXTRA_SHIFT = 8,
};

static inline uint64_t holm_node_tag(unsigned kind_and_flags, uint64_t extra) {
  return kind_and_flags | extra << HOLM_NODE_EXTRA_SHIFT;
}

// A HolmTypeKind or a HolmAttrKind.
static inline unsigned holm_node_kind(const HolmNode *node) {
  return node->tag & HOLM_NODE_KIND_MASK;
}

static inline uint64_t holm_node_extra(const HolmNode *node) {
  return node->tag >> HOLM_NODE_EXTRA_SHIFT;
}

static inline HolmContext *holm_node_context(const HolmNode *node) {
  return holm_heap_owner(node);
}

// Either child may be NULL.
static inline const void *holm_node_first(const HolmNode *node) {
  return holm_follow_node(node->first);
}

static inline const void *holm_node_second(const HolmNode *node) {
  return holm_follow_node(node->second);
}

static inline const void *holm_node_data(const HolmNode *node) {
  return node + 1;
}

// A NUL follows them, unless they are nodes.
static inline HolmStr holm_node_bytes(const HolmNode *node) {
  HolmStr bytes = {(const char *)(node + 1), node->size};
  return bytes;
}

static inline HolmKey holm_node_content(const HolmNode *node) {
  HolmKey content = holm_key(node->tag, holm_node_bytes(node));
  content.first = holm_node_first(node);
  content.second = holm_node_second(node);
  return content;
}

// Returns the node with this content, which is copied if the node is new.
const void *holm_node_intern(HolmContext *context, HolmKey content);

// Large data is written straight to where it will stay, and never copied. This
// returns room for it. The thread may make no other node until
// holm_node_finish.
char *holm_node_begin(HolmContext *context, size_t capacity);

// Interns a node whose data starts at the room from holm_node_begin.
const void *holm_node_finish(HolmContext *context, HolmKey content,
                             size_t capacity);

// Gives that room back instead.
void holm_node_cancel(HolmContext *context, char *data, size_t capacity);

// Counts `size` bytes that a new node stands for, but does not hold.
void holm_node_add_weight(HolmNode *node, size_t size);

// The nodes in a node's data.
static inline HolmAttrList holm_node_items(const HolmNode *node) {
  HolmAttrList items = {(const HolmAttr **)holm_node_data(node),
                        node->size / sizeof(void *), 0};
  return items;
}

// The types in a tuple, or the inputs and then the results of a function type.
static inline HolmTypeList holm_node_types(const HolmNode *node) {
  HolmTypeList types = {(const HolmType **)holm_node_data(node),
                        node->size / sizeof(void *), 0};
  return types;
}

enum { HOLM_MAX_INTEGER_WIDTH = (1 << 24) - 1 };

// Whether a complex or a shaped type can have elements of `type`.
bool holm_type_may_be_element(const HolmType *type, HolmTypeKind container);

// A tensor, vector or memref. `trailer` is an array attribute, or NULL.
const HolmType *holm_type_shaped(HolmTypeKind kind, const HolmType *element,
                                 HolmShape shape, const HolmAttr *trailer);
const HolmAttr *holm_type_trailer(const HolmType *type);

// `text` is all of its spelling.
const HolmType *holm_type_opaque(HolmContext *context, HolmStr text);

// NULL unless `type` is a float type.
const HolmFloatFormat *holm_type_float_format(const HolmType *type);

// A node whose data is `bytes`. `type` may be NULL.
const HolmAttr *holm_attr_from_bytes(HolmContext *context, HolmAttrKind kind,
                                     const HolmType *type, HolmStr bytes);

// A node whose data is `items`. `type` may be NULL.
const HolmAttr *holm_attr_from_items(HolmContext *context, HolmAttrKind kind,
                                     const HolmType *type, HolmAttrList items);

// An integer or a float, from the low bits of `bits`.
const HolmAttr *holm_attr_from_bits(const HolmType *type, uint64_t bits);
uint64_t holm_attr_bits(const HolmAttr *attr);

// `attr`, a string or a dialect or opaque attribute, with a type after it.
const HolmAttr *holm_attr_with_type(const HolmAttr *attr, const HolmType *type);

// The location attribute for a location, and the location for that or for its
// node.
const HolmAttr *holm_loc_to_attr(HolmContext *context, HolmLoc loc);
HolmLoc holm_loc_from_attr(const HolmAttr *attr);

// The node of a location. Unlike its attribute, that may be a string.
const HolmAttr *holm_loc_to_node(HolmContext *context, HolmLoc loc);

// The first location of `kind` in `loc`, or the unknown one.
HolmLoc holm_loc_find(HolmLoc loc, HolmLocKind kind);

// As holm_dict_get, but quicker, as `name` is a string attribute.
const HolmAttr *holm_dict_find(const HolmAttr *dict, const HolmAttr *name);

// The entries of a dictionary.
static inline const HolmNamedAttr *holm_dict_entries(const HolmAttr *dict) {
  return (const HolmNamedAttr *)holm_node_data(&dict->node);
}

HOLM_END_DECLS

#endif  // HOLM_CORE_IR_NODE_H_
