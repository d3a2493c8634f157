// Reads Shape and Tensor messages.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TENSORS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TENSORS_H_

#include "plugins/formats/graphdef/import/importer.h"

// Any negative size is a dynamic one.
HolmShape import_shape(HolmArena *arena, HolmStr message);

// Returns dense elements, or a #tf_type<tensor_proto> where those cannot hold
// the tensor or would take far more room. Returns NULL after setting the
// fault's message.
const HolmAttr *import_tensor(Importer *importer, HolmStr tensor, Fault *fault);

// The KEPT_ENCODING with which export writes `attr` as `tensor` has it, or NULL
// if it needs none.
const char *tensor_encoding(HolmStr tensor, const HolmAttr *attr);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_TENSORS_H_
