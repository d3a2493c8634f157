// Dealing the inputs of a program to its cores, and collecting their outputs.

#include <assert.h>

#include "holm/sdk/casts.h"
#include "plugins/passes/bridge/runtime/tpu_rewrite/program.h"

// The cores that have a value or a tile of it, in the order of the tiles.
static bool find_cores(const Program *self, const Sharding *sharding,
                       const char *side, size_t index, Ints *cores) {
  size_t num_cores = self->placement.num_cores;
  *cores = sharding->cores;
  if (sharding->kind == SHARDING_MAXIMAL) {
    cores->size = 1;
  } else if (sharding->kind == SHARDING_REPLICATED) {
    *cores = (Ints){0};
    while (cores->size < num_cores)
      HOLM_PUSH(self->arena, cores, (int64_t)cores->size);
  } else if (sharding->kind != SHARDING_TILED || cores->size != num_cores ||
             num_cores % sharding->num_tiles) {
    return holm_op_error(
        self->cluster,
        "has a sharding for %s #%zu that does not give each of "
        "its %zu cores a tile",
        side, index, num_cores);
  }
  bool *is_taken = HOLM_NEW(self->arena, bool, num_cores);
  for (size_t i = 0; i < cores->size; i++) {
    uint64_t core = (uint64_t)cores->data[i];
    if (core >= num_cores || is_taken[core])
      return holm_op_error(
          self->cluster, "puts %s #%zu on core %lld twice, or has no such core",
          side, index, (long long)core);
    is_taken[core] = true;
  }
  return true;
}

// The type that the tiles of a value make up. NULL after an error.
static const HolmType *padded_type(const Program *self,
                                   const Sharding *sharding,
                                   const HolmType *type) {
  if (sharding->num_tiles == 1) return type;
  int64_t *dims = NULL;
  HolmShape shape = holm_shape_copy(self->arena, holm_type_shape(type), &dims);
  for (size_t i = 0; !shape.is_unranked && i < sharding->splits.size; i++) {
    int64_t count = sharding->splits.data[i];
    if (count == 1 ||
        (i < shape.rank && (!holm_is_known(dims[i]) || !(dims[i] % count))))
      continue;
    if (i >= shape.rank || !holm_shape_is_static(shape) ||
        dims[i] > INT32_MAX) {
      holm_op_error(self->cluster,
                    "cannot cut dimension %zu of %s into %lld tiles", i,
                    holm_type_text(type), (long long)count);
      return NULL;
    }
    dims[i] += count - dims[i] % count;
  }
  return holm_type_tensor(holm_type_element(type), shape);
}

static const HolmType *with_size(HolmArena *arena, const HolmType *type,
                                 size_t axis, int64_t size) {
  return holm_type_tensor(
      holm_type_element(type),
      holm_shape_with(arena, holm_type_shape(type), axis, size));
}

static HolmValue *make_axis(HolmArena *arena, HolmOp *anchor, size_t axis) {
  return make_ints(arena, anchor, 32, HOLM_SCALAR, (int64_t[]){(int64_t)axis});
}

// ## Inputs

static HolmValue *pad(HolmArena *arena, HolmOp *anchor, HolmValue *value,
                      const HolmType *type, const HolmAttr *mark) {
  HolmShape from = holm_value_shape(value);
  int64_t *amounts = HOLM_NEW(arena, int64_t, 2 * from.rank);
  for (size_t i = 0; i < from.rank; i++)
    amounts[2 * i + 1] = holm_type_shape(type).dims[i] - from.dims[i];
  HolmValue *paddings =
      make_ints(arena, anchor, 64, HOLM_SHAPE((int64_t)from.rank, 2), amounts);
  return make_value(anchor, "tf.Pad", HOLM_VALUES(value, paddings), type,
                    ATTRS(anchor, {BROADCAST_ATTR, mark}));
}

static HolmValueList split_all(HolmArena *arena, HolmOp *anchor,
                               HolmValueList values, size_t axis, int64_t count,
                               const HolmAttr *mark) {
  assert(values.size);
  const HolmType *type = holm_value_type(values.data[0]);
  type = with_size(
      arena, type, axis,
      holm_size_div(holm_shape_dim(holm_type_shape(type), (int64_t)axis),
                    count));
  const HolmAttr *attrs =
      ATTRS(anchor, {BROADCAST_ATTR, mark},
            {"num_split", holm_attr_integer(int_type(anchor, 32), count)});
  HolmValueList parts = {0};
  for (size_t i = 0; i < values.size; i++) {
    HolmValue *along = make_axis(arena, anchor, axis);
    holm_op_set_attr(holm_value_op(along), BROADCAST_ATTR, mark);
    HolmOp *split =
        make_op(anchor, "tf.Split", HOLM_VALUES(along, values.data[i]),
                repeat_type(arena, type, (size_t)count), attrs);
    HOLM_PUSH_ALL(arena, &parts, holm_op_results(arena, split));
  }
  return parts;
}

// Empty after an error.
static HolmValueList cut(const Program *self, HolmOp *anchor, HolmValue *value,
                         const Sharding *sharding) {
  const HolmType *padded = padded_type(self, sharding, holm_value_type(value));
  if (!padded) return NO_VALUES;
  const HolmOp *source = holm_value_op(value);
  const HolmAttr *mark = source ? holm_op_attr(source, BROADCAST_ATTR) : NULL;
  if (!holm_shape_equal(holm_type_shape(padded), holm_value_shape(value)))
    value = pad(self->arena, anchor, value, padded, mark);
  HolmValueList tiles = {0};
  HOLM_PUSH(self->arena, &tiles, value);
  for (size_t i = 0; i < sharding->splits.size; i++) {
    if (sharding->splits.data[i] > 1)
      tiles = split_all(self->arena, anchor, tiles, i, sharding->splits.data[i],
                        mark);
  }
  return tiles;
}

bool deal_inputs(const Program *program, HolmOp *anchor,
                 HolmValueList *by_core) {
  for (size_t i = 0; i < holm_op_num_operands(program->cluster); i++) {
    HolmValue *input = holm_op_operand(program->cluster, i);
    const Sharding *sharding = &program->inputs[i];
    const HolmOp *joined = producer_named(input, TPU_PARTITIONED_INPUT);
    Ints cores;
    if (!find_cores(program, sharding, "operand", i, &cores)) return false;
    HolmValueList tiles = joined ? holm_op_operands(program->arena, joined)
                                 : cut(program, anchor, input, sharding);
    if (joined &&
        (sharding->kind == SHARDING_MAXIMAL ||
         tiles.size != (has_flag(joined, "is_packed") ? 1 : cores.size)))
      return holm_op_error(program->cluster,
                           "has a sharding for operand #%zu that does not fit "
                           "the %zu parts that it is given in",
                           i, tiles.size);
    if (!tiles.size) return false;
    for (size_t j = 0; j < cores.size; j++)
      HOLM_PUSH(program->arena, &by_core[cores.data[j]],
                tiles.data[j * tiles.size / cores.size]);
  }
  return true;
}

// ## Outputs

bool deal_output_types(const Program *program, HolmTypeList *by_core) {
  for (size_t i = 0; i < holm_op_num_results(program->cluster); i++) {
    const Sharding *sharding = &program->outputs[i];
    const HolmType *type = holm_op_result_type(program->cluster, i);
    Ints cores;
    if (!find_cores(program, sharding, "result", i, &cores)) return false;
    for (size_t j = 0; j < cores.size; j++)
      HOLM_PUSH(program->arena, &by_core[cores.data[j]],
                sharding_tile_type(program->arena, sharding, type));
  }
  return true;
}

static HolmValueList concat_all(HolmArena *arena, HolmOp *anchor,
                                HolmValueList parts, size_t axis,
                                int64_t count) {
  assert(parts.size);
  const HolmType *type = holm_value_type(parts.data[0]);
  type = with_size(
      arena, type, axis,
      holm_size_mul(holm_shape_dim(holm_type_shape(type), (int64_t)axis),
                    count));
  HolmValueList wholes = {0};
  for (size_t i = 0; i < parts.size; i += (size_t)count) {
    HolmValueList operands = HOLM_VALUES(make_axis(arena, anchor, axis));
    HOLM_PUSH_ALL(arena, &operands,
                  (HolmValueList){parts.data + i, (size_t)count, 0});
    HOLM_PUSH(arena, &wholes,
              make_value(anchor, "tf.Concat", operands, type, NULL));
  }
  return wholes;
}

// NULL after an error.
static HolmValue *join(const Program *self, HolmOp *anchor, HolmValueList parts,
                       const Sharding *sharding, const HolmType *type) {
  HolmArena *arena = self->arena;
  const HolmType *padded = padded_type(self, sharding, type);
  if (!padded) return NULL;
  HolmValueList tiles = {0};
  for (size_t i = 0; i < parts.size; i += parts.size / sharding->num_tiles)
    HOLM_PUSH(arena, &tiles, parts.data[i]);
  for (size_t i = sharding->splits.size; i--;) {
    if (sharding->splits.data[i] > 1)
      tiles = concat_all(arena, anchor, tiles, i, sharding->splits.data[i]);
  }
  assert(tiles.size == 1);
  HolmShape shape = holm_type_shape(type);
  if (holm_shape_equal(holm_type_shape(padded), shape)) return tiles.data[0];
  HolmValue *begin =
      make_ints(arena, anchor, 64, HOLM_SHAPE((int64_t)shape.rank),
                HOLM_NEW(arena, int64_t, shape.rank));
  HolmValue *size =
      make_ints(arena, anchor, 64, HOLM_SHAPE((int64_t)shape.rank), shape.dims);
  return make_value(anchor, "tf.Slice", HOLM_VALUES(tiles.data[0], begin, size),
                    type, NULL);
}

// The host may want the parts as they are.
static bool serve_partitioned(const Program *self, size_t index,
                              HolmValueList parts) {
  HOLM_FOR_USES (use, holm_op_result(self->cluster, index)) {
    HolmOp *user = holm_use_op(use);
    if (!holm_op_is(user, TPU_PARTITIONED_OUTPUT)) continue;
    if (self->outputs[index].kind == SHARDING_MAXIMAL ||
        holm_op_num_results(user) != parts.size)
      return holm_op_error(
          self->cluster,
          "has a sharding for result #%zu that does not fit the "
          "%zu parts that it is wanted in",
          index, holm_op_num_results(user));
    for (size_t i = 0; i < parts.size; i++)
      holm_value_replace_uses(
          holm_op_result(user, i),
          holm_cast_for(holm_op_result(user, i), parts.data[i], user));
    holm_op_erase(user);
  }
  return true;
}

bool collect_outputs(const Program *program, HolmOp *anchor,
                     HolmValueList *by_core) {
  for (size_t i = 0; i < holm_op_num_results(program->cluster); i++) {
    HolmValue *result = holm_op_result(program->cluster, i);
    const Sharding *sharding = &program->outputs[i];
    Ints cores;
    find_cores(program, sharding, "result", i, &cores);
    HolmValueList parts = {0};
    for (size_t j = 0; j < cores.size; j++)
      HOLM_PUSH(program->arena, &parts, *by_core[cores.data[j]].data++);
    if (!serve_partitioned(program, i, parts)) return false;
    if (!holm_value_is_used(result)) continue;
    HolmValue *whole =
        join(program, anchor, parts, sharding, holm_value_type(result));
    if (!whole) return false;
    holm_value_replace_uses(result, whole);
  }
  return true;
}
