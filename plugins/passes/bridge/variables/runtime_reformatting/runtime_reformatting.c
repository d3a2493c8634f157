// Lets the compiler keep the mirrored variables of a training loop in a layout
// of its choice, such as a shard on each replica, for as long as the loop runs:
//
//   while {                   while {
//     execute(%v, %key)  =>     reshard(%v, %key, %state); execute(%v, %key)
//   }                         }
//                             reshard(%v, default, %state)
//
// The state holds the present layout, so only the first round moves any data.

#include "holm/sdk/hash.h"
#include "holm/sdk/wire_writer.h"
#include "plugins/passes/bridge/lib/message.h"
#include "plugins/passes/bridge/lib/metadata.h"
#include "plugins/passes/bridge/lib/wrappers.h"

enum { RESHARDING_ALLOWED = 2 };

typedef struct Loop {
  HolmPass *pass;
  HolmArena *arena;
  HolmOp *op;
  HolmOp *replicate;
  HolmOp *execute;
  HolmOp *compile;
  HolmValueList handles;  // The operands of `execute` that may be resharded.
} Loop;

// The one op of that name in a region, or NULL.
static HolmOp *only_op(const HolmBlock *block, const char *name) {
  HolmOp *found = NULL;
  HOLM_FOR_OPS (root, block) {
    HOLM_WALK (op, root) {
      if (holm_op_is(op, name) && found) return NULL;
      if (holm_op_is(op, name)) found = op;
    }
  }
  return found;
}

// Whether nothing in the loop uses `handle` or what it is an identity of, but
// for one use that leads to `user`. Gives the value that it comes from.
static bool is_private(const Loop *self, HolmValue **handle,
                       const HolmOp *user) {
  for (;;) {
    HOLM_FOR_USES (use, *handle) {
      if (holm_use_op(use) != user && op_is_inside(holm_use_op(use), self->op))
        return false;
    }
    user = holm_value_op(*handle);
    if (!holm_op_is(user, HOLM_TF_IDENTITY) || !op_is_inside(user, self->op))
      return true;
    *handle = holm_op_operand(user, 0);
  }
}

// The handle of each replica for an argument, as it is known outside the loop.
// Empty if the loop does anything else with one.
static HolmValueList outer_handles(const Loop *self, const HolmValue *arg) {
  HolmSpan span =
      holm_tf_device_arg_operands(self->replicate, holm_value_index(arg));
  HolmValueList handles = {0};
  for (size_t i = 0; i < span.count; i++) {
    HolmValue *handle = holm_op_operand(self->replicate, span.start + i);
    if (!is_private(self, &handle, self->replicate) ||
        value_is_inside(handle, self->op))
      return NO_VALUES;
    HOLM_PUSH(self->arena, &handles, handle);
  }
  return handles;
}

// The compiler has no other layouts for elements of 64 bits.
static bool may_reshard(const Loop *self, HolmValue *handle,
                        const bool *is_mirrored) {
  const HolmType *type = variable_type(handle);
  if (!type || holm_type_width(holm_type_element(type)) == 64) return false;
  if (is_private(self, &handle, self->execute)) {
    if (!is_replicate_arg(handle, self->replicate) ||
        !is_mirrored[holm_value_index(handle)])
      return false;
    if (outer_handles(self, handle).size) return true;
  }
  holm_pass_explain(self->pass, holm_value_loc(handle),
                    "keeps its layout, since the loop has another use for it");
  return false;
}

static void put_arg(HolmWireWriter *out, HolmStr arg, int64_t result) {
  size_t start = holm_wire_open(out, METADATA_ARGS);
  FOR_FIELDS (field, arg) {
    if (field.number < ARG_MAY_BE_RESHARDED)
      holm_wire_put_raw(out, field.whole);
  }
  holm_wire_put_int(out, ARG_MAY_BE_RESHARDED, RESHARDING_ALLOWED);
  holm_wire_put_nonzero(out, ARG_RESHARDED_RESULT, result);
  FOR_FIELDS (field, arg) {
    if (field.number > ARG_MAY_BE_RESHARDED &&
        field.number != ARG_RESHARDED_RESULT)
      holm_wire_put_raw(out, field.whole);
  }
  holm_wire_close(out, start);
}

// Chooses the handles, and tells the compiler of them.
static void choose_variables(Loop *self) {
  size_t count = holm_op_num_operands(self->execute) - 1;
  const HolmAttr **results = HOLM_NEW(self->arena, const HolmAttr *, count);
  HolmAttrList reads = items_of(self->execute, "device_var_reads_indices");
  HolmAttrList updates = items_of(self->execute, "device_var_updates_indices");
  for (size_t i = 0; i < reads.size && i < updates.size; i++) {
    uint64_t operand = (uint64_t)holm_attr_as_int(reads.data[i]);
    if (operand < count) results[operand] = updates.data[i];
  }
  const bool *is_mirrored = mirrored_args(self->arena, self->replicate);
  HolmWireWriter out = {.arena = self->arena};
  size_t next = 0;
  FOR_FIELDS (field, string_of(self->compile, "metadata")) {
    size_t i = field.number == METADATA_ARGS ? next++ : count;
    if (i < count && results[i] &&
        may_reshard(self, holm_op_operand(self->execute, i), is_mirrored)) {
      HOLM_PUSH(self->arena, &self->handles, holm_op_operand(self->execute, i));
      put_arg(&out, field.bytes, holm_attr_as_int(results[i]));
    } else {
      holm_wire_put_raw(&out, field.whole);
    }
  }
  if (self->handles.size)
    holm_op_set_attr(
        self->compile, "metadata",
        holm_attr_string(holm_op_context(self->op), holm_wire_written(&out)));
}

static HolmValueList make_states(const Loop *self, HolmAttrList devices,
                                 size_t loop_number) {
  HolmOp *op = self->op;
  const HolmAttr *layout =
      holm_attr_of_type(tensor_of(op, HOLM_TF_TYPE_STRING, HOLM_SHAPE(2)));
  const HolmType *type = holm_type_tensor(
      holm_type_dialect(holm_op_context(op), holm_str(HOLM_TF_TYPE_RESOURCE),
                        (HolmAttrList){&layout, 1, 0}),
      HOLM_SCALAR);
  HolmStr program = string_of(self->compile, "mlir_module");
  uint64_t hash = holm_hash_add_bytes(loop_number, program.data, program.size);
  HolmValueList states = {0};
  for (size_t i = 0; i < devices.size; i++) {
    const char *name = holm_arena_format(self->arena, "layout_state_%llx_%zu",
                                         (unsigned long long)hash, i);
    HOLM_PUSH(self->arena, &states,
              make_value(op, HOLM_TF_VAR_HANDLE, NO_VALUES, type,
                         ATTRS(op, {"container", text_attr(op, "")},
                               {"shared_name", text_attr(op, name)},
                               {HOLM_TF_DEVICE_ATTR, devices.data[i]})));
  }
  return states;
}

static void reshard(const Loop *self, HolmOp *anchor, HolmValueList handles,
                    HolmValue *key, HolmValue *state) {
  HolmValueList operands = {handles.data, handles.size, 0};
  HOLM_PUSH_ALL(self->arena, &operands, HOLM_VALUES(key, state));
  launch_op(make_op(anchor, "tf.TPUReshardVariables", operands, NO_TYPES, NULL),
            holm_op_attr(holm_op_parent(self->execute), HOLM_TF_DEVICE_ATTR));
}

static void restore_after_loop(const Loop *self, HolmValueList states) {
  HolmArena *arena = self->arena;
  HolmOp *next = holm_op_next(self->op);
  HolmValue *key = make_strings(next, HOLM_SHAPE(3), "");
  HolmValueList groups[2] = {{0}, {0}};  // The replicated, and the packed.
  HOLM_LIST(HolmSpan) places = {0};      // A group, and an argument of that.
  HolmTypeList types[2] = {{0}, {0}};
  for (size_t i = 0; i < self->handles.size; i++) {
    const HolmValue *arg = skip_identities(self->handles.data[i]);
    HolmValueList handles = outer_handles(self, arg);
    size_t group = handles.size == 1;
    HOLM_PUSH(arena, &places, (HolmSpan){group, types[group].size});
    HOLM_PUSH(arena, &types[group], holm_value_type(arg));
    HOLM_PUSH_ALL(arena, &groups[group], handles);
  }
  HOLM_PUSH_ALL(arena, &groups[0], states);
  HOLM_PUSH(arena, &types[0], holm_value_type(states.data[0]));
  size_t first_packed = types[0].size;
  int32_t sizes[] = {(int32_t)groups[0].size, (int32_t)groups[1].size};
  HOLM_PUSH_ALL(arena, &groups[0], groups[1]);
  HOLM_PUSH_ALL(arena, &types[0], types[1]);
  const HolmAttr *attrs = holm_attrs_from(
      ATTRS(next, {"operandSegmentSizes",
                   holm_attr_i32_array(holm_op_context(next), sizes, 2)}),
      self->replicate, "n devices");
  HolmOp *replicate =
      make_op_with_regions(next,
                           (HolmOpSpec){.name = HOLM_TF_DEVICE_REPLICATE,
                                        .operands = groups[0],
                                        .attrs = attrs,
                                        .num_regions = 1},
                           HOLM_TF_DEVICE_RETURN);
  HolmBlock *body = holm_op_body(replicate, 0);
  for (size_t i = 0; i < types[0].size; i++)
    holm_block_add_arg(body, types[0].data[i], holm_op_loc(next));
  HolmValueList args = {0};
  for (size_t i = 0; i < places.size; i++)
    HOLM_PUSH(arena, &args,
              holm_block_arg(body, places.data[i].start * first_packed +
                                       places.data[i].count));
  reshard(self, end_of(replicate, 0), args, key,
          holm_block_arg(body, first_packed - 1));
}

static void reformat(Loop *self, size_t loop_number) {
  self->replicate =
      only_op(holm_tf_while_body(self->op), HOLM_TF_DEVICE_REPLICATE);
  if (!self->replicate ||
      op_around(self->replicate, HOLM_TF_WHILE_REGION) != self->op)
    return;
  self->execute =
      only_op(holm_op_body(self->replicate, 0), TPU_EXECUTE_AND_UPDATE);
  HolmOp *launch = self->execute ? holm_op_parent(self->execute) : NULL;
  if (!launched_op(launch)) return;
  size_t num_args = holm_op_num_operands(self->execute) - 1;
  HolmValue *key = holm_op_operand(self->execute, num_args);
  self->compile = launched_op(holm_value_op(key));
  HolmAttrList devices =
      aliased_devices(self->replicate, holm_tf_device_of(launch));
  if (!holm_op_is(self->compile, HOLM_TF_TPU_COMPILE) || devices.size < 2)
    return;
  choose_variables(self);
  if (!self->handles.size) return;

  HolmValueList states = make_states(self, devices, loop_number);
  restore_after_loop(self, states);
  reshard(self, launch, self->handles, key, states.data[0]);
  // Packed arguments move to make room for the state, so it is added last.
  HolmOp *in_loop = launched_op(holm_op_prev(launch));
  holm_op_set_operand(
      in_loop, self->handles.size + 1,
      replicate_add_input(self->arena, self->replicate, states));
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmOpList loops = holm_ops_named(arena, module, HOLM_TF_WHILE_REGION);
  for (size_t i = 0; i < loops.size; i++) {
    if (holm_op_next(loops.data[i]))
      reformat(&(Loop){.pass = pass, .arena = arena, .op = loops.data[i]}, i);
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "tf-tpu-variable-runtime-reformatting",
                 .summary =
                     "Let the compiler lay out a loop's mirrored variables",
                 .anchor = HOLM_MODULE, .needs = BRIDGE_NEEDS, .run = run,
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS);
