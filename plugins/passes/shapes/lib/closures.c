// The functions that TensorFlow's runtime calls for a dataset or for XLA.

#include "holm/sdk/match.h"
#include "holm/sdk/shape.h"
#include "plugins/passes/shapes/lib/links.h"

// A function that takes an element of the op's first operand, and then the
// values that it has captured. Those are the operands up to the last few.
static const struct {
  const char *op;
  const char *attr;
  size_t num_trailing;
} TRANSFORMS[] = {
    {"tf.FilterDataset", "predicate", 0},
    {"tf.FlatMapDataset", "f", 0},
    {"tf.MapDataset", "f", 0},
    {"tf.ParallelMapDataset", "f", 1},
    {"tf.ParallelMapDatasetV2", "f", 1},
    {"tf.TakeWhileDataset", "predicate", 0},
};

static const HolmBlock *body_named(const Links *links, const HolmOp *op,
                                   const char *attr) {
  const HolmOp *func =
      holm_func_resolve(links->calls->symbols, op, holm_op_attr(op, attr));
  return func ? holm_func_body(func) : NULL;
}

static void give_shape(Links *links, HolmValue *arg, HolmShape shape) {
  const HolmType *type = holm_value_type(arg);
  links_add(links, (Link){.target = arg,
                          .bound = holm_type_is_tensor(type)
                                       ? holm_type_tensor(
                                             holm_type_element(type), shape)
                                       : type});
}

// Gives the arguments in `args` the parts of an element of the op's dataset.
static void give_element(Links *links, const HolmOp *op, const HolmBlock *body,
                         HolmSpan args) {
  const HolmOp *source = holm_value_producer(holm_op_operand(op, 0));
  if (holm_op_is(source, HOLM_TF_IDENTITY))
    source = holm_value_producer(holm_op_operand(source, 0));
  HolmAttrList shapes =
      holm_attr_items(source ? holm_op_attr(source, "output_shapes") : NULL);
  bool is_known = shapes.size == args.count &&
                  strstr(holm_op_name(source ? source : op).data, "Dataset");
  for (size_t i = 0; i < args.count; i++)
    give_shape(links, holm_block_arg(body, args.start + i),
               is_known ? holm_shape_of_attr(links->arena, shapes.data[i])
                        : HOLM_UNRANKED);
}

// The function takes `num_states` values that change from call to call.
static void add_transform(Links *links, HolmOp *op, const char *attr,
                          size_t num_states, size_t num_trailing) {
  const HolmBlock *body = body_named(links, op, attr);
  size_t first = 1 + num_states;
  if (!body || holm_op_num_operands(op) < first + num_trailing) return;
  size_t num_captured = holm_op_num_operands(op) - first - num_trailing;
  size_t num_args = holm_block_num_args(body);
  if (num_args < num_states + num_captured) return;
  HolmOp *end = holm_block_last(body);
  if (num_states && holm_op_num_operands(end) != num_states) return;
  for (size_t i = 0; i < num_states; i++) {
    links_add(links, (Link){.user = op,
                            .operand = 1 + i,
                            .target = holm_block_arg(body, i)});
    links_add(
        links,
        (Link){.user = end, .operand = i, .target = holm_block_arg(body, i)});
  }
  give_element(links, op, body,
               (HolmSpan){num_states, num_args - num_states - num_captured});
  for (size_t i = 0; i < num_captured; i++)
    links_add(links, (Link){.user = op,
                            .operand = first + i,
                            .target = holm_block_arg(
                                body, num_args - num_captured + i)});
  links_count_caller(links, holm_block_parent(body));
}

static void add_scalar_function(Links *links, const HolmOp *op,
                                const char *attr) {
  const HolmBlock *body = body_named(links, op, attr);
  if (!body) return;
  for (size_t i = 0; i < holm_block_num_args(body); i++)
    give_shape(links, holm_block_arg(body, i), HOLM_SCALAR);
  links_count_caller(links, holm_block_parent(body));
}

// The function shows what the host does with the operands, and returns the
// results.
static void add_host_computation(Links *links, HolmOp *op) {
  const HolmBlock *body = body_named(links, op, "shape_inference_graph");
  HolmOp *end = body ? holm_block_last(body) : NULL;
  if (!end || holm_block_next(body) ||
      holm_block_num_args(body) != holm_op_num_operands(op) ||
      holm_op_num_operands(end) != holm_op_num_results(op))
    return;
  HolmOp *receiver = NULL;
  HOLM_FOR_OPS (inner, body) {
    if (holm_op_is(inner, "tf._XlaRecvAtHost") &&
        holm_op_num_results(inner) == holm_op_num_operands(op) &&
        holm_op_attr(inner, "key") == holm_op_attr(op, "send_key"))
      receiver = inner;
  }
  for (size_t i = 0; i < holm_op_num_operands(op); i++) {
    links_add(
        links,
        (Link){.user = op, .operand = i, .target = holm_block_arg(body, i)});
    if (receiver)
      links_add(links, (Link){.user = op,
                              .operand = i,
                              .target = holm_op_result(receiver, i)});
  }
  for (size_t i = 0; i < holm_op_num_results(op); i++)
    links_add(
        links,
        (Link){.user = end, .operand = i, .target = holm_op_result(op, i)});
  links_count_caller(links, holm_block_parent(body));
}

void links_add_closures(Links *links, HolmOp *op) {
  for (size_t i = 0; i < HOLM_COUNT(TRANSFORMS); i++) {
    if (holm_op_is(op, TRANSFORMS[i].op))
      add_transform(links, op, TRANSFORMS[i].attr, 0,
                    TRANSFORMS[i].num_trailing);
  }
  if (holm_op_is(op, "tf.ReduceDataset"))
    add_transform(links, op, "f", holm_op_num_results(op), 0);
  if (holm_op_is(op, "tf.XlaHostCompute")) add_host_computation(links, op);
  if (holm_op_is(op, "tf.XlaReduceWindow"))
    add_scalar_function(links, op, "computation");
  if (holm_op_is(op, "tf.XlaSelectAndScatter")) {
    add_scalar_function(links, op, "select");
    add_scalar_function(links, op, "scatter");
  }
}
