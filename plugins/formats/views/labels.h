// The text on shapes, as Graphviz's HTML-like labels.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_LABELS_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_LABELS_H_

#include "holm/sdk/text_buffer.h"
#include "plugins/formats/views/scene.h"

// Adds a name from a model, escaped so that Graphviz shows it as it is.
void label_add_name(HolmTextBuffer *dot, HolmStr name);

// Adds all that stands between the angle brackets of a shape's label.
void label_add_shape(HolmTextBuffer *dot, const Shape *shape);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_LABELS_H_
