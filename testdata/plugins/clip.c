// Gives a custom op a signature.

#include "holm/interfaces/tf_signature.h"

static const HolmTfSignatureDef SIGNATURES[] = {
    {"Clip", .inputs = "x: T", .outputs = "y: T; clipped: int64",
     .attributes = "T: {float, half}; limit: float = 6", .is_pure = true},
};

static const HolmInterfaceDef INTERFACES[] = {
    {.name = HOLM_TF_SIGNATURE, .dialect = "tf", .ops = HOLM_ROWS(SIGNATURES)},
};

HOLM_PLUGIN(.name = "clip", .summary = "The op Clip",
            .interfaces = HOLM_ROWS(INTERFACES));
