// The names of the tensors of a function, in whatever form it is.

#ifndef HOLM_PLUGINS_PASSES_SHIPPING_LIB_TENSOR_NAMES_H_
#define HOLM_PLUGINS_PASSES_SHIPPING_LIB_TENSOR_NAMES_H_

#include "holm/plugin.h"

// The attribute of an argument or a result that holds its key in a signature.
#define INDEX_PATH_ATTR "tf_saved_model.index_path"

typedef struct TensorNames {
  HolmArena *arena;
  const HolmOp *func;
  HolmMap *values;  // By string attribute.
  HolmAttrList all;
} TensorNames;

// An argument goes by its key, by its entry in `tf.entry_function`, and as
// "arg0" and so on. A result goes by the name of its node or of its location.
TensorNames tensor_names_read(HolmArena *arena, const HolmOp *func);

// The value called `name`, or NULL.
HolmValue *tensor_names_find(const TensorNames *names, HolmStr name);

// The same, but NULL comes after an error that offers a near name.
HolmValue *tensor_names_require(const TensorNames *names, HolmStr name);

// One list of `tf.entry_function`, with "" for each of `count` that it lacks.
HolmAttrList entry_names(HolmArena *arena, const HolmOp *func, const char *list,
                         size_t count);

#endif  // HOLM_PLUGINS_PASSES_SHIPPING_LIB_TENSOR_NAMES_H_
