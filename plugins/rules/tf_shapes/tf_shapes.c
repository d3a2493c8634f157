// The shape rules of TensorFlow's ops. Each family of ops has a file.

#include "holm/interfaces/lint.h"
#include "plugins/rules/tf_shapes/families.h"

static const HolmRows *const FAMILIES[] = {&ELEMENTWISE_RULES,
                                           &SHAPE_RULES,
                                           &JOINING_RULES,
                                           &SLICING_RULES,
                                           &INDEXING_RULES,
                                           &REDUCTION_RULES,
                                           &LINALG_RULES,
                                           &WINDOW_RULES,
                                           &NN_RULES,
                                           &IMAGE_RULES,
                                           &RANDOM_RULES,
                                           &LIST_RULES,
                                           &STATE_RULES,
                                           &DATA_RULES,
                                           &DEVICE_RULES,
                                           &XLA_RULES,
                                           NULL};

static const HolmRows *const LINTS[] = {&KERNEL_LINTS, &XLA_LINTS, NULL};

static const HolmInterfaceDef INTERFACES[] = {
    {.name = HOLM_INFER, .dialect = "tf", .more_ops = FAMILIES},
    {.name = HOLM_LINT, .dialect = "tf", .more_ops = LINTS}};

HOLM_PLUGIN(.name = "tf-shapes",
            .summary = "The shapes that TensorFlow's ops give",
            .interfaces = HOLM_ROWS(INTERFACES));
