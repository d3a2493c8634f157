// Keeping attributes true that are about single values of an op. In each
// function, `names` is NULL or names attributes with spaces between, and the op
// has `count` such values so far.

#ifndef HOLM_PLUGINS_SDK_CONTROL_FLOW_ATTRIBUTES_H_
#define HOLM_PLUGINS_SDK_CONTROL_FLOW_ATTRIBUTES_H_

#include "holm/plugin.h"

// Removes from arrays the entries whose flags are set.
void holm_attrs_filter_lists(HolmArena *arena, HolmOp *op, const char *names,
                             const bool *erase, size_t count);

// Makes positions and counts mean the same values once those are gone.
void holm_attrs_renumber(HolmArena *arena, HolmOp *op, const char *names,
                         const bool *erase, size_t count);

// Appends blank entries to arrays of dictionaries or strings. Other arrays have
// no blank, and are removed.
void holm_attrs_extend_lists(HolmArena *arena, HolmOp *op, const char *names,
                             size_t count, size_t num_added);

// Makes each number that counts all values go on doing so.
void holm_attrs_extend_counts(HolmOp *op, const char *names, size_t count,
                              size_t num_added);

#endif  // HOLM_PLUGINS_SDK_CONTROL_FLOW_ATTRIBUTES_H_
