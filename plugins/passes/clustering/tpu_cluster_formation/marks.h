// The attributes that assign ops to compiled clusters.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_

#include "holm/plugin.h"

// Checks the marks of the ops in a block, other than its metadata. Returns
// false after an error.
bool marks_check(const HolmBlock *block);

// The name of the TPU cluster that an op is to join, or NULL.
const HolmAttr *marks_cluster_of(const HolmOp *op);

// Removes from `member` and the ops in it what their cluster now says for them.
void marks_remove(HolmOp *member);

// Leaves each tf.Const with only its value, so that it joins no cluster.
void marks_strip_constants(HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_
