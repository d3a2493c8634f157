// Teaches Holm a custom op, which gives the integer square root of each element
// of a vector, twice over. The pass uses it through the builder.

#include "holm/interfaces/fold.h"
#include "holm/interfaces/patterns.h"

static bool compute(HolmFolding *fold) {
  HolmTensor *roots = holm_fold_result(fold, 0);
  for (size_t i = 0; roots && i < roots->count; i++) {
    int64_t square = holm_tensor_int(&fold->operands[0], i / 2);
    if (square < 0) return false;
    int64_t root = 0;
    while ((root + 1) * (root + 1) <= square) root++;
    holm_tensor_set_int(roots, i, root);
  }
  return roots != NULL;
}

static void expand(HolmBuilder *b, HolmOp *op) {
  HolmValue *x;
  if (holm_match(op, HOLM_OP("tf.Todo", HOLM_ANY(&x))))
    holm_replace(b, HOLM_TF(b, "StopGradient", HOLM_TF(b, "SquareRoots", x)));
}

static bool run(HolmPass *pass, HolmOp *module) {
  return holm_rewrite(pass, module, expand);
}

static const HolmInferRule RULES[] = {{"SquareRoots", .pattern = "n->n2"}};
static const HolmKernel KERNELS[] = {{"SquareRoots", .fold = compute}};
static const HolmInterfaceDef INTERFACES[] = {HOLM_INFER_RULES("tf", RULES),
                                              HOLM_KERNELS("tf", KERNELS)};
static const HolmPassDef PASSES[] = {
    {.name = "square-roots", .needs = "dialect:tf", .run = run}};

HOLM_PLUGIN(.passes = HOLM_ROWS(PASSES), .interfaces = HOLM_ROWS(INTERFACES));
