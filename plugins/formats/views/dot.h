// Writing a scene in Graphviz's DOT language.

#ifndef HOLM_PLUGINS_FORMATS_VIEWS_DOT_H_
#define HOLM_PLUGINS_FORMATS_VIEWS_DOT_H_

#include "plugins/formats/views/scene.h"

// Returns the text of a scene and its legend, which lives in `arena`.
HolmStr dot_of_scene(HolmArena *arena, const Scene *scene);

#endif  // HOLM_PLUGINS_FORMATS_VIEWS_DOT_H_
