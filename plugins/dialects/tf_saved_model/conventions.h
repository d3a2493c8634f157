// The conventions for the attributes that say what a SavedModel exports.

#ifndef HOLM_PLUGINS_DIALECTS_TF_SAVED_MODEL_CONVENTIONS_H_
#define HOLM_PLUGINS_DIALECTS_TF_SAVED_MODEL_CONVENTIONS_H_

#include "holm/plugin.h"

#define SAVED_MODEL "tf_saved_model."
#define SESSION_INITIALIZER SAVED_MODEL "session_initializer"

// Whether there is another session initializer in the same block.
bool has_several_initializers(const HolmOp *initializer);

// The dialect's `verify_module`.
bool verify_saved_model(const HolmOp *module);

// The dialect's `check_types`. Nothing in Holm relies on the conventions, so it
// only warns of a breach in the input, and always returns true.
bool check_conventions(const HolmOp *root, HolmTypeCheck purpose);

#endif  // HOLM_PLUGINS_DIALECTS_TF_SAVED_MODEL_CONVENTIONS_H_
