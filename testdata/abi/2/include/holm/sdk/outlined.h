// The names that the passes on outlined TPU islands, and the exporter, share.

#ifndef HOLM_SDK_OUTLINED_H_
#define HOLM_SDK_OUTLINED_H_

#include "holm/base.h"

// The nested module that the islands go to.
#define HOLM_OUTLINED_MODULE "_tpu_v1_compat_outlined"

// The attribute of a function whose islands stay.
#define HOLM_SKIP_OUTLINING_ATTR "_skip_island_outlining"

#endif  // HOLM_SDK_OUTLINED_H_
