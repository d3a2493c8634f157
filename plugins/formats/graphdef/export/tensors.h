// Writes Tensor messages.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_TENSORS_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_TENSORS_H_

#include "plugins/formats/graphdef/export/exporter.h"

// Writes one as field `number`.
// `encoding` is the KEPT_ENCODING of a kept op, which may be empty, or has NULL
// as its data for TensorFlow's own choice. Returns NULL, or why it failed.
const char *export_tensor(const Exporter *exporter, HolmWireWriter *writer,
                          uint32_t number, const HolmAttr *attr,
                          HolmStr encoding);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_TENSORS_H_
