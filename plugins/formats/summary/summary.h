// What there is to know of a model at a glance.

#ifndef HOLM_PLUGINS_FORMATS_SUMMARY_SUMMARY_H_
#define HOLM_PLUGINS_FORMATS_SUMMARY_SUMMARY_H_

#include "holm/sdk/text_buffer.h"

typedef struct Port {
  HolmStr name;
  HolmStr tensor;        // What the graph calls it, if that differs.
  const HolmType *type;  // Or NULL.
} Port;

typedef HOLM_LIST(Port) Ports;

// A way to call the model.
typedef struct Entry {
  HolmStr name;
  Ports inputs, outputs;
  uint64_t multiply_adds;
} Entry;

typedef struct Count {
  HolmStr name;
  size_t count;
} Count;

// The most frequent first.
typedef HOLM_LIST(Count) Counts;

typedef struct Total {
  uint64_t num_tensors, num_elements, num_bytes;
} Total;

typedef struct Summary {
  HOLM_LIST(Entry) entries;
  size_t num_nodes, num_functions;
  Counts ops, custom_ops, flex_ops;
  Total variables, constants;
  HolmStr written_by, oldest_runtime;  // Empty if the file does not say.
} Summary;

// survey.c. Returns false after an error.
bool summary_make(HolmArena *arena, const HolmOp *module, Summary *summary);

// cost.c: the products in convolutions and matrix products that running `op`
// takes. An unknown size counts as 1, and so does the number of rounds of a
// loop. Of the arms of a branch, the dearest counts.
typedef struct Costs Costs;
Costs *costs_create(HolmArena *arena, HolmOp *module);
uint64_t costs_of(const Costs *costs, HolmOp *op);
uint64_t costs_add(uint64_t a, uint64_t b);

// layout.c
void summary_write_table(const Summary *summary, HolmTextBuffer *text);
void summary_write_json(const Summary *summary, HolmTextBuffer *text);

// listing.c. Returns false after an error.
bool listing_write(const HolmOp *module, HolmTextBuffer *text);

#endif  // HOLM_PLUGINS_FORMATS_SUMMARY_SUMMARY_H_
