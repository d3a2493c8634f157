// The kernels of TensorFlow's ops. Each family of ops has a file.

#include "plugins/rules/tf_kernels/families.h"

static const HolmRows *const FAMILIES[] = {
    &UNARY_KERNELS,    &BINARY_KERNELS,
    &CAST_KERNELS,     &SHAPE_KERNELS,
    &LAYOUT_KERNELS,   &JOINING_KERNELS,
    &INDEXING_KERNELS, &REDUCTION_KERNELS,
    &SORTING_KERNELS,  &PRODUCT_KERNELS,
    &MATRIX_KERNELS,   &WINDOW_KERNELS,
    &NN_KERNELS,       NULL};

static const HolmInterfaceDef INTERFACES[] = {
    {.name = HOLM_FOLD, .dialect = "tf", .more_ops = FAMILIES}};

HOLM_PLUGIN(.name = "tf-kernels",
            .summary = "The values that TensorFlow's ops give",
            .interfaces = HOLM_ROWS(INTERFACES));
