// Cutting a function that is a block, such as a subgraph of TensorFlow Lite.

#ifndef HOLM_PLUGINS_PASSES_SHIPPING_CUT_BLOCK_H_
#define HOLM_PLUGINS_PASSES_SHIPPING_CUT_BLOCK_H_

#include "holm/plugin.h"

// Returns false after an error.
bool block_cut(HolmPass *pass, HolmOp *func);

#endif  // HOLM_PLUGINS_PASSES_SHIPPING_CUT_BLOCK_H_
