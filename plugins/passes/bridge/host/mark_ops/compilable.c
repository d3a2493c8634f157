#include "plugins/passes/bridge/host/mark_ops/compilable.h"

#include <stdlib.h>

#include "holm/strings.h"

static const char *const WITH_KERNELS[] = {
#include "plugins/passes/bridge/host/mark_ops/kernels.inc"
};

// These have kernels only for TPUs, or are rewritten on the way to XLA.
static const char OTHERS[] =
    "AllToAll CaseRegion CollectivePermute CrossReplicaSum IfRegion "
    "InfeedDequeue "
    "InfeedDequeueTuple InplaceAdd InplaceUpdate KthOrderStatistic LegacyCall "
    "MakeUnique MlirLocalVarOp OutfeedEnqueue OutfeedEnqueueTuple "
    "RecvTPUEmbeddingActivations SendTPUEmbeddingGradients "
    "TPUEmbeddingActivations "
    "TensorListResize TensorListScatterIntoExistingList TopKUnique "
    "TopKWithUnique "
    "WhileRegion XlaHostCompute XlaRecvFromHost XlaRecvTPUEmbeddingActivations "
    "XlaRecvTPUEmbeddingDeduplicationData XlaSendTPUEmbeddingGradients "
    "XlaSendToHost Yield _XlaHostComputeMlir";

static int compare(const void *type, const void *row) {
  return strcmp(type, *(const char *const *)row);
}

bool is_compilable(const char *type) {
  return bsearch(type, WITH_KERNELS, HOLM_COUNT(WITH_KERNELS),
                 sizeof *WITH_KERNELS, compare) ||
         holm_words_contain(holm_str(OTHERS), holm_str(type)) ||
         holm_str_starts_with(holm_str(type), "XlaSparse");
}
