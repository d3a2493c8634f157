// The names that the passes on outlined TPU islands, and the exporter, share.

#ifndef HOLM_PLUGINS_LIB_OUTLINED_H_
#define HOLM_PLUGINS_LIB_OUTLINED_H_

// The nested module that the islands go to.
#define OUTLINED_MODULE "_tpu_v1_compat_outlined"

// The attribute of a function whose islands stay.
#define SKIP_OUTLINING_ATTR "_skip_island_outlining"

#endif  // HOLM_PLUGINS_LIB_OUTLINED_H_
