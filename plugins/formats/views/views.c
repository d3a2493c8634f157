// Pictures of a module: two formats that can only be written.
//
//   module  ->  scene  ->  DOT  ->  Graphviz  ->  SVG
//
// DOT always holds everything. SVG holds what Graphviz can lay out in seconds.

#include <stdlib.h>

#include "plugins/formats/views/dot.h"
#include "plugins/formats/views/graphviz.h"

enum { DEFAULT_SIZE = 2000, DEFAULT_SECONDS = 60, LARGEST_LIMIT = 1000000000 };

// Leaves `limit` as it is unless the environment variable is set.
static bool read_limit(HolmContext *context, const char *variable,
                       size_t *limit) {
  const char *text = getenv(variable);
  if (!text || !*text) return true;
  char *end = NULL;
  long long number = strtoll(text, &end, 10);
  if (*end || number < 1 || number > LARGEST_LIMIT) {
    return holm_error(context, holm_loc_unknown(),
                      "%s must be a number from 1 to %d, not '%s'", variable,
                      LARGEST_LIMIT, text);
  }
  *limit = (size_t)number;
  return true;
}

static void warn_of_summaries(HolmContext *context, const Scene *scene,
                              size_t size) {
  if (!scene->num_summaries) return;
  holm_report(context, HOLM_SEVERITY_WARNING, holm_loc_unknown(),
              "the graph has more than %zu shapes and edges, so the picture "
              "only counts the ops in %zu of its boxes; draw more with a "
              "larger " GRAPHVIZ_SIZE_VARIABLE ", or all in a .dot file",
              size, scene->num_summaries);
}

static bool write_dot(const HolmOp *module, HolmSink sink) {
  HolmArena *arena = holm_arena_create();
  const Scene *scene = scene_create(arena, (HolmOp *)module, SIZE_MAX);
  bool ok = sink.write(sink.user, dot_of_scene(arena, scene));
  holm_arena_destroy(arena);
  return ok;
}

static bool write_svg(const HolmOp *module, HolmSink sink) {
  HolmContext *context = holm_op_context(module);
  size_t size = DEFAULT_SIZE;
  size_t seconds = DEFAULT_SECONDS;
  if (!read_limit(context, GRAPHVIZ_SIZE_VARIABLE, &size) ||
      !read_limit(context, GRAPHVIZ_SECONDS_VARIABLE, &seconds))
    return false;

  HolmArena *arena = holm_arena_create();
  const Scene *scene = scene_create(arena, (HolmOp *)module, size);
  HolmStr graph = dot_of_scene(arena, scene);
  HolmStr svg;
  bool ok = graphviz_render(context, arena, graph, seconds, &svg) &&
            sink.write(sink.user, svg);
  if (ok) warn_of_summaries(context, scene, size);
  holm_arena_destroy(arena);
  return ok;
}

static const HolmFormatDef FORMATS[] = {
    {.name = "dot",
     .summary = "A picture of the module, for Graphviz",
     .suffixes = ".dot .gv",
     .write = write_dot},
    {.name = "svg",
     .summary = "A picture of the module, laid out by Graphviz",
     .suffixes = ".svg",
     .write = write_svg},
};

HOLM_PLUGIN(.name = "views", .summary = "Pictures of a module, as DOT or SVG",
            .formats = HOLM_ROWS(FORMATS));
