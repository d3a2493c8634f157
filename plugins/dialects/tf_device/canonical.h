// The canonical forms of launches and clusters.

#ifndef HOLM_DIALECTS_TF_DEVICE_CANONICAL_H_
#define HOLM_DIALECTS_TF_DEVICE_CANONICAL_H_

#include "holm/plugin.h"

// Replaces a launch that only returns values with those values.
void device_canonicalize_launch(HolmRewriter *rewriter, HolmOp *launch);

// Leads the strings that only pass through a cluster around it.
void device_canonicalize_cluster(HolmRewriter *rewriter, HolmOp *cluster);

#endif  // HOLM_DIALECTS_TF_DEVICE_CANONICAL_H_
