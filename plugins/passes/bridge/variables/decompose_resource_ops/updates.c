#include "plugins/passes/bridge/variables/decompose_resource_ops/updates.h"

#define ADAM(direction)                                       \
  "alpha = lr * (Sqrt(1 - beta2_power) / (1 - beta1_power));" \
  "m1 = beta1 * m + (1 - beta1) * grad;"                      \
  "v1 = beta2 * v + (1 - beta2) * Square(grad);"              \
  "step = alpha * " direction                                 \
  " / (Sqrt(v1) + epsilon);"                                  \
  "var <- var - step; m <- m1; v <- v1"

// `gradient` is what goes into the linear term.
#define FTRL(gradient)                                        \
  "w = var; a0 = accum; a = a0 + Square(grad); g = " gradient \
  ";"                                                         \
  "power = Pow(a, Neg(lr_power)); sigma = power - Pow(a0, Neg(lr_power));"
#define FTRL_END                                                     \
  "var <- (Maximum(Minimum(z, limit), Neg(limit)) - z) / quadratic;" \
  "accum <- a; linear <- z"
#define FTRL_PLAIN                               \
  "z = linear + g - sigma / lr * w; limit = l1;" \
  "quadratic = power / lr + 2 * l2;" FTRL_END
#define FTRL_SCALED                                   \
  "z = linear + g * lr - sigma * w; limit = l1 * lr;" \
  "quadratic = power + 2 * l2 * lr;" FTRL_END

static const Update UPDATES[] = {
    {"tf.AssignAddVariableOp", "var x", .formula = "var <- var + x"},
    {"tf.AssignSubVariableOp", "var x", .formula = "var <- var - x"},
    {"tf.ResourceApplyGradientDescent", "var lr grad",
     .formula = "var <- var - grad * lr"},
    {"tf.ResourceApplyMomentum", "var accum lr grad momentum",
     "a = accum * momentum + grad; accum <- a;"
     "step = a * lr; var <- var - step",
     "use_nesterov", false,
     "a = accum * momentum + grad; accum <- a;"
     "step = grad * lr + a * (momentum * lr); var <- var - step"},
    {"tf.ResourceApplyKerasMomentum", "var accum lr grad momentum",
     "a = accum * momentum - grad * lr; accum <- a; var <- var + a",
     "use_nesterov", false,
     "kept = accum * momentum; g = grad * lr; a = kept - g; accum <- a;"
     "step = a * momentum - g; var <- var + step"},
    {"tf.ResourceApplyAdagrad", "var accum lr grad",
     "a = accum + grad * grad; step = lr * grad / Sqrt(a);"
     "var <- var - step; accum <- a",
     "update_slots", true, "var <- var - lr * grad / Sqrt(accum)"},
    {"tf.ResourceApplyAdagradV2", "var accum lr epsilon grad",
     "a = accum + grad * grad; step = lr * grad / (Sqrt(a) + epsilon);"
     "var <- var - step; accum <- a",
     "update_slots", true, "var <- var - lr * grad / (Sqrt(accum) + epsilon)"},
    {"tf.ResourceApplyProximalAdagrad", "var accum lr l1 l2 grad",
     .formula =
         "square = Square(grad); a = accum + square;"
         "rate = lr * Rsqrt(a); step = grad * rate; w = var - step;"
         "shrunk = Sign(w) * Maximum(Abs(w) - rate * l1, 0);"
         "var <- SelectV2(Greater(l1, 0), shrunk, w) / Add(1, rate * l2);"
         "accum <- a"},
    {"tf.ResourceApplyAdam",
     "var m v beta1_power beta2_power lr beta1 beta2 epsilon grad", ADAM("m1"),
     "use_nesterov", false, ADAM("(m1 * beta1 + (1 - beta1) * grad)")},
    {"tf.ResourceApplyRMSProp", "var ms mom lr rho momentum epsilon grad",
     .formula = "s = ms * rho + Square(grad) * (1 - rho); ms <- s;"
                "step = momentum * mom + lr * grad / Sqrt(s + epsilon);"
                "mom <- step; var <- var - step"},
    {"tf.ResourceApplyCenteredRMSProp",
     "var mg ms mom lr rho momentum epsilon grad",
     .formula =
         "s = grad * grad * (1 - rho) + ms * rho; ms <- s;"
         "g = grad * (1 - rho) + mg * rho; mg <- g;"
         "step = momentum * mom + lr * grad / Sqrt(s - Square(g) + epsilon);"
         "mom <- step; var <- var - step"},
    {"tf.ResourceApplyFtrl", "var accum linear grad lr l1 l2 lr_power",
     FTRL("grad") FTRL_PLAIN, "multiply_linear_by_lr", false,
     FTRL("grad") FTRL_SCALED},
    {"tf.ResourceApplyFtrlV2",
     "var accum linear grad lr l1 l2 shrinkage lr_power",
     FTRL("grad + 2 * shrinkage * w") FTRL_PLAIN, "multiply_linear_by_lr",
     false, FTRL("grad + 2 * shrinkage * w") FTRL_SCALED},
};

const Update *update_of(const HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(UPDATES); i++) {
    if (holm_op_is(op, UPDATES[i].op)) return &UPDATES[i];
  }
  return NULL;
}
