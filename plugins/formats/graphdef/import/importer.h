// What the steps of an import share. For each graph or function they are:
//
//   nodes.c       reads the nodes
//   molds.c       reads their attributes
//   edges.c       connects them
//   boundary.c    finds the arguments and results
//   order.c       sorts the nodes
//   ops.c         makes an op of each
//   function.c    makes the function around them

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORTER_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORTER_H_

#include "holm/sdk/location_names.h"
#include "plugins/formats/graphdef/import/import.h"
#include "plugins/formats/graphdef/message/entries.h"
#include "plugins/formats/graphdef/message/index.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/graphdef/message/registry.h"
#include "plugins/formats/graphdef/message/schema.h"

// They are in the arena of the graph at hand.
typedef HOLM_LIST(HolmNamedAttr) Attrs;

// A function of the library.
typedef struct Function {
  HolmStr name;
  HolmStr message;
  NodeType type;  // Of the nodes that call it.
  struct Function *gradient;
  const HolmAttr *symbol;  // A string. NULL until something refers to it.
  bool is_generic;         // Its body depends on the attributes of a call.
  bool is_public;
} Function;

typedef HOLM_LIST(Function *) Functions;

typedef struct Importer {
  HolmContext *context;
  HolmArena *arena;
  HolmArena *graph_arena;  // That of the graph at hand.
  const char *path;
  const HolmSource *source;  // Its bytes live as long as the context.
  const ImportOptions *options;
  bool is_lossless;
  int32_t producer;
  Schema *schema;
  ElementTypes elements;
  const HolmType *control_type;
  HolmMap *traces;  // By qualified name. NULL if there are none.

  Functions library;
  Index functions;  // By name.
  HolmUniquifier *symbols;
  Functions queue;  // Those to import, in order.

  Index kinds;     // The Kind for each name of a node type.
  Index values;    // The attribute for a Value message, by its bytes.
  Index borrowed;  // The constants that are not copied, by how they start.
  Attrs scratch;   // Used again for each op.
  HolmWireWriter blanked;     // Used again for each node.
  const HolmAttr *kept_name;  // The string KEPT_NAME.
  uint64_t budget;  // How many more bytes a short input may stand for.
} Importer;

// Why a Value message has no attribute, or only a near one.
typedef struct Fault {
  const char *message;
  bool is_inexact;
} Fault;

// Takes `size` bytes off the budget, unless they are not there.
static inline bool importer_spend(Importer *importer, uint64_t size) {
  if (size > importer->budget) return false;
  importer->budget -= size;
  return true;
}

static inline const HolmAttr *importer_string(const Importer *importer,
                                              HolmStr text) {
  return holm_attr_string(importer->context, text);
}

static inline void attrs_add(const Importer *importer, Attrs *attrs,
                             HolmStr name, const HolmAttr *value) {
  HOLM_PUSH(importer->graph_arena, attrs,
            (HolmNamedAttr){importer_string(importer, name), value});
}

static inline void attrs_set(const Importer *importer, Attrs *attrs,
                             const char *name, const HolmAttr *value) {
  attrs_add(importer, attrs, holm_str(name), value);
}

// Sets a string attribute, unless it would be empty.
static inline void attrs_keep(const Importer *importer, Attrs *attrs,
                              const char *name, HolmStr text) {
  if (text.size)
    attrs_set(importer, attrs, name, importer_string(importer, text));
}

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_IMPORTER_H_
