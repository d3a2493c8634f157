// Weights that a message only points to, so that it never holds a copy.
//
// In place of its content, a large tensor has a field with a position in a
// list. The message is valid all the same, and is filled in as it is written.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_LENT_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_LENT_H_

#include "holm/attr.h"
#include "plugins/formats/graphdef/message/wire.h"

// With only its arena set, it is empty.
typedef struct Lent {
  HolmArena *arena;
  HolmAttrList contents;
} Lent;

// What a whole file can be.
typedef enum LentRoot { LENT_MODEL, LENT_META_GRAPH, LENT_GRAPH } LentRoot;

// Writes the content of a tensor, or lends it if it is large. `lent` may be
// NULL.
void lent_put_content(Lent *lent, HolmWireWriter *writer,
                      const HolmAttr *content);

// The size of a message once it is filled in.
uint64_t lent_size(const Lent *lent, LentRoot root, HolmStr message);

// Writes that. Returns false if the sink did.
bool lent_write(const Lent *lent, LentRoot root, HolmStr message,
                HolmSink sink);

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_EXPORT_LENT_H_
