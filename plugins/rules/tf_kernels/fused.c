#include "plugins/rules/tf_kernels/fused.h"

#include "plugins/rules/tf_kernels/activations.h"
#include "plugins/rules/tf_kernels/families.h"

static double gelu_exact(double x) { return x * erfc(-x * M_SQRT1_2) / 2; }

static double gelu_approximate(double x) {
  return x * (1 + tanh(sqrt(M_2_PI) * (x + 0.044715 * x * x * x))) / 2;
}

static const struct {
  const char *name;
  double (*apply)(double x);
} ACTIVATIONS[] = {{"Elu", elu},
                   {"GeluApproximate", gelu_approximate},
                   {"GeluExact", gelu_exact},
                   {"Relu", relu},
                   {"Relu6", relu6},
                   {"Sigmoid", sigmoid},
                   {"Tanh", tanh}};

static bool activate(HolmFolding *fold, HolmStr name) {
  HolmTensor *y = &fold->results[0];
  if (holm_str_is(name, "LeakyRelu")) {
    double alpha = real_attr(fold, "leakyrelu_alpha");
    for (size_t i = 0; i < y->count; i++)
      store_real(y, i, leaky_relu(load_real(y, i), alpha));
    return true;
  }
  for (size_t row = 0; row < HOLM_COUNT(ACTIVATIONS); row++) {
    if (!holm_str_is(name, ACTIVATIONS[row].name)) continue;
    for (size_t i = 0; i < y->count; i++)
      store_real(y, i, ACTIVATIONS[row].apply(load_real(y, i)));
    return true;
  }
  return false;
}

bool apply_fused_ops(HolmFolding *fold) {
  HolmAttrList steps =
      holm_attr_items(holm_infer_attr(fold->inference, "fused_ops"));
  HolmTensor *y = &fold->results[0];
  size_t channels = (size_t)holm_shape_dim(y->shape, -1);
  const HolmTensor *bias = &fold->operands[2];
  if (!steps.size || steps.size > 2 || fold->num_operands != 3 ||
      !holm_str_is(holm_attr_as_str(steps.data[0]), "BiasAdd") ||
      bias->count != channels || !holm_tensor_is_float(y) ||
      bias->element != y->element)
    return false;
  for (size_t i = 0; i < y->count; i++)
    store_real(y, i, load_real(y, i) + load_real(bias, i % channels));
  return steps.size == 1 || activate(fold, holm_attr_as_str(steps.data[1]));
}
