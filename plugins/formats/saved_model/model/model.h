// The parts of a meta graph that say how its graph is used.

#ifndef HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_MODEL_H_
#define HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_MODEL_H_

#include "plugins/formats/checkpoint/checkpoint.h"
#include "plugins/formats/graphdef/message/wire.h"

// The collection that names the node which a loader runs, and the signature
// that does so in TensorFlow 2.
#define MAIN_OP_COLLECTION "saved_model_main_op"
#define INIT_SIGNATURE "__saved_model_init_op"

// The fields of an asset.
enum { ASSET_TENSOR = 1, ASSET_FILENAME = 2 };

// An input or an output of a signature.
typedef struct Endpoint {
  HolmStr key;
  HolmStr message;
  HolmStr name;          // Of its tensor. Empty if it is made of several.
  HolmAttrList tensors;  // The names of all, as strings.
} Endpoint;

// In the order of their keys.
typedef HOLM_LIST(Endpoint) Endpoints;

typedef struct Signature {
  HolmStr key;
  HolmStr message;
  Endpoints inputs, outputs;
} Signature;

typedef HOLM_LIST(Signature) Signatures;

// A file whose path a loader feeds to `tensor`.
typedef struct Asset {
  HolmStr tensor;
  HolmStr filename;
} Asset;

// A module that is no meta graph has a zeroed one.
typedef struct Model {
  HolmStr message;
  Signatures signatures;  // In the order of their keys.
  HOLM_LIST(Asset) assets;
  HolmStr initializer;    // The node that a loader runs, or empty.
  HolmStr restorer;       // The node that restores the checkpoint, or empty.
  const char *directory;  // With its other files, or NULL.
} Model;

Model model_read(HolmArena *arena, const HolmOp *module);

// The tags of a meta graph's module, separated by commas.
const char *model_tags(HolmArena *arena, const HolmOp *module);

// If `module` holds several meta graphs, makes it the one that has just `tags`,
// which commas separate. Returns false after an error.
bool model_choose(HolmArena *arena, HolmOp *module, HolmStr tags);

// The signature called `key`, or NULL after an error that lists the others.
const Signature *model_signature(HolmArena *arena, const HolmOp *module,
                                 const Model *model, HolmStr key);

// The prefix of the model's checkpoint, or NULL if it has none.
const char *model_checkpoint(HolmArena *arena, const Model *model);

// The type that an endpoint of one tensor declares, or NULL.
const HolmType *endpoint_type(HolmArena *arena, HolmContext *context,
                              const Endpoint *endpoint);

#endif  // HOLM_PLUGINS_FORMATS_SAVED_MODEL_MODEL_MODEL_H_
