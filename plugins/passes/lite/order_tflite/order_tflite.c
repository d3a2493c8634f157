// The pipeline that orders a TensorFlow Lite model: it records which operators
// must keep their order, gathers those for the Flex delegate, and says what
// that gained.

#include "holm/plugin.h"

#define PIN "tfl-pin-ops-with-side-effects{per-resource=true}"

// In a very large function, which edges seem needed depends on the order of the
// ops. Pinning the sorted function too leaves a second run nothing to add.
static const HolmPipelineDef PIPELINES[] = {{
    .name = "order-tflite",
    .summary = "Order a TensorFlow Lite model safely, for few Flex partitions",
    .passes = "tfl-report-partitions{label=before},"
              "func.func(" PIN
              ",tfl-partitioned-topological-sort{quiet=true}," PIN "),"
              "tfl-report-partitions{label=after}",
}};

HOLM_PLUGIN(.needs =
                "pass:tfl-partitioned-topological-sort "
                "pass:tfl-pin-ops-with-side-effects "
                "pass:tfl-report-partitions",
            .pipelines = HOLM_ROWS(PIPELINES));
