// The names of attributes that import writes and export reads, and the syntax
// of the names in a graph.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_NAMES_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_NAMES_H_

#include "holm/dialects/tf.h"

// What TensorFlow's own import and export use.
#define MAIN "main"
#define TF_PREFIX "tf."
#define TF_VERSIONS "tf.versions"
#define TF_ENTRY_FUNCTION HOLM_TF_ENTRY_FUNCTION_ATTR
#define TF_GRADIENT "tf.gradient"
#define TF_IS_STATEFUL "tf.signature.is_stateful"
#define TF_ORIGINAL_NAME "tf._original_func_name"
#define TF_PLACEHOLDER "tf_type.placeholder"
#define TF_TENSOR_PROTO "tf_type.tensor_proto"
#define TENSOR_PROTO_PREFIX "tftensor$"
#define OUTPUT_SHAPES "_output_shapes"
#define INPUT_SHAPES "_input_shapes"
#define HANDLE_DTYPES "_handle_dtypes"
#define HANDLE_SHAPES "_handle_shapes"
#define RESOURCE_ID "_resource_arg_unique_id"
#define NO_CALL_INFERENCE "_disable_call_shape_inference"

// What only a lossless import keeps. docs/graphdef.md describes each.
#define KEPT_PREFIX "graphdef."
#define KEPT_NAME HOLM_TF_NODE_NAME_ATTR
#define KEPT_ABSENT KEPT_PREFIX "absent"
#define KEPT_AFTER KEPT_PREFIX "after"
#define KEPT_ATTRS KEPT_PREFIX "attrs"
#define KEPT_CONTROL_OUTPUT KEPT_PREFIX "control_output"
#define KEPT_CUSTOM KEPT_PREFIX "custom"
#define KEPT_DEFINITION KEPT_PREFIX "definition"
#define KEPT_ENCODING KEPT_PREFIX "encoding"
#define KEPT_GRAPH HOLM_TF_WHOLE_GRAPH_ATTR
#define KEPT_LIBRARY KEPT_PREFIX "library"
#define KEPT_OUTPUTS KEPT_PREFIX "outputs"
#define KEPT_REST KEPT_PREFIX "rest"

// What a module has that was read from a SavedModel.
#define META_GRAPH_ATTR "saved_model.meta_graph"
#define OUTLINE_ATTR "saved_model.outline"
#define CAPTURES_ATTR "saved_model.captures"
#define FILES_ATTR "saved_model.files"
// These say that the meta graph was a file of its own, and that it is frozen.
#define BARE_META_GRAPH_ATTR "saved_model.bare"
#define FROZEN_ATTR "saved_model.frozen"

// A node's *labels* are those of these attributes that hold only strings. Like
// its name they differ between nodes that are otherwise alike, and no other
// attribute or type depends on them. They are in the order of a map's keys.
#define LABEL_NAMES HOLM_TF_COLOCATION_ATTR, "shared_name"
enum { NUM_LABELS = 2 };

// The values of KEPT_ENCODING.
#define ENCODED_AS_CONTENT "content"
#define ENCODED_AS_VALUES "values"
#define ENCODED_AS_SHORT "short"
#define ENCODED_AS_NOTHING "nothing"

// The arguments for printing a name from a model with "%.*s", cut to a length
// that suits a message.
#define NAME_ARG(name) (int)((name).size < 200 ? (name).size : 200), (name).data

// `text` without its first `count` bytes.
static inline HolmStr text_after(HolmStr text, size_t count) {
  return (HolmStr){text.data + count, text.size - count};
}

// Removes `prefix` from the start of `text`, if it is there.
bool text_accept(HolmStr *text, const char *prefix);

// Removes and returns all before the first `separator`, which goes too.
HolmStr text_take_until(HolmStr *text, char separator);

// Returns `a`, `joint` and `b` as one string.
HolmStr text_join(HolmArena *arena, HolmStr a, const char *joint, HolmStr b);

// Reads all of `text` as a decimal number that has no sign.
bool text_to_number(HolmStr text, uint64_t *number);

// Whether `text` is one of `words`, which have a space after each.
bool text_is_among(HolmStr text, const char *words);

// Whether a name that is made up for a node may have `c` at `position`.
bool name_allows(char c, size_t position);

// Whether a file may give a node this name, which may also have a '>'.
bool name_is_valid(HolmStr name);

// Splits "node:1". Without a number, the index is 0.
HolmStr name_of_tensor(HolmStr tensor, uint64_t *index);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_MESSAGE_NAMES_H_
