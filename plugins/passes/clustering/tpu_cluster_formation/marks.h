// The attributes that assign ops to compiled clusters.

#ifndef HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_
#define HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_

#include "holm/plugin.h"

// Checks the marks of the ops in a block, other than its metadata. Returns
// false after an error.
bool marks_check(const HolmBlock *block);

// The name of the TPU cluster that an op is to join, or NULL.
const HolmAttr *marks_cluster_of(const HolmOp *op);

// Removes from `members` and the ops in them what their cluster now says.
void marks_remove(HolmOpList members);

// Leaves each tf.Const with only its value, so that it joins no cluster.
void marks_strip_constants(HolmOp *module);

#endif  // HOLM_PLUGINS_PASSES_CLUSTERING_TPU_CLUSTER_FORMATION_MARKS_H_
