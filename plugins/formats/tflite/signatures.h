// Signatures, and the attributes of a function that stand for one.

#ifndef HOLM_PLUGINS_FORMATS_TFLITE_SIGNATURES_H_
#define HOLM_PLUGINS_FORMATS_TFLITE_SIGNATURES_H_

#include "plugins/formats/tflite/kept.h"

#define ENTRY_FUNCTION "tf.entry_function"
#define EXPORTED_NAMES "tf_saved_model.exported_names"
#define INDEX_PATH "tf_saved_model.index_path"

// For each of `tensors`, the name that `entries` give it as the value for an
// INDEX_PATH, or NULL. A tensor that is there twice takes two entries. Sets
// `*has_rest` if an entry finds no place.
HolmAttrList signature_paths(const Scope *scope, Records entries, Ints tensors,
                             bool *has_rest);

// The signatures of the functions that have a name to export and a path for
// each argument and result. `subgraphs` are those of `functions`.
Records signatures_of_functions(const Scope *scope, HolmOpList functions,
                                Records subgraphs);

#endif  // HOLM_PLUGINS_FORMATS_TFLITE_SIGNATURES_H_
