// Marks the global tensors that nothing writes as immutable, and erases the
// bound arguments and the global tensors that nothing uses. One that is
// exported stays as it is, as a caller may assign it.

#include "holm/dialects/tf.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/shape.h"
#include "plugins/passes/variables/lib/globals.h"

typedef struct Handle {
  HolmValueList sources;  // The handles that flow into it.
  size_t num_passed_on;   // Of its uses.
  bool is_written;
} Handle;

// An op without a definition may do anything with what its regions take.
static bool is_read(const HolmOp *user) {
  for (const HolmOp *op = user; op; op = holm_op_parent(op)) {
    if (!holm_op_is_defined(op)) return false;
  }
  return holm_op_is(user, HOLM_TF_READ_VARIABLE);
}

static bool has_other_use(const HolmValue *value, const Handle *handle) {
  size_t count = 0;
  HOLM_FOR_USES (use, value) count += !is_read(holm_use_op(use));
  return count > handle->num_passed_on;
}

// Returns a table of Handle, by value.
static HolmTable *find_writes(HolmArena *arena, HolmOp *module,
                              Bindings bindings) {
  HolmTable *handles = holm_table_create(arena, sizeof(Handle));
  HolmFlowEdgeList edges = globals_find_edges(arena, module);
  HolmMap *is_counted = holm_map_create(arena);
  HolmValueList all = {0}, written = {0};
  for (size_t i = 0; i < edges.size; i++) {
    HolmFlowEdge edge = edges.data[i];
    HolmValue *source = holm_op_operand(edge.user, edge.operand);
    HOLM_PUSH(arena,
              &((Handle *)holm_table_value(handles, edge.target))->sources,
              source);
    HOLM_PUSH(arena, &all, edge.target);
    const void *use = holm_hash_key(
        holm_hash_add(holm_hash_add_pointer(0, edge.user), edge.operand));
    ((Handle *)holm_table_value(handles, source))->num_passed_on +=
        !holm_map_get(is_counted, use);
    holm_map_set(is_counted, use, source);
  }
  for (size_t i = 0; i < bindings.size; i++)
    HOLM_PUSH(arena, &all, bindings.data[i].argument);
  for (size_t i = 0; i < all.size; i++) {
    if (has_other_use(all.data[i], holm_table_value(handles, all.data[i])))
      HOLM_PUSH(arena, &written, all.data[i]);
  }
  while (written.size) {
    Handle *handle = holm_table_value(handles, HOLM_POP(&written));
    if (!handle->is_written) HOLM_PUSH_ALL(arena, &written, handle->sources);
    handle->is_written = true;
  }
  return handles;
}

static bool is_private_global(const HolmOp *op) {
  return holm_op_is(op, GLOBAL_TENSOR) &&
         !holm_attr_items(holm_op_attr(op, "tf_saved_model.exported_names"))
              .size;
}

static void mark_immutable(HolmArena *arena, HolmOp *module,
                           Bindings bindings) {
  HolmTable *handles = find_writes(arena, module, bindings);
  HolmMap *is_written = holm_map_create(arena);
  for (size_t i = 0; i < bindings.size; i++) {
    if (((Handle *)holm_table_value(handles, bindings.data[i].argument))
            ->is_written)
      holm_map_set(is_written, bindings.data[i].bound, module);
  }
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (is_private_global(op) && !holm_map_get(is_written, op) &&
        holm_shape_is_static(
            holm_type_shape(holm_attr_type(holm_op_attr(op, "type")))))
      holm_op_set_attr(op, IS_MUTABLE, NULL);
  }
}

static void erase_unused(HolmArena *arena, HolmOp *module) {
  HolmSymbolUseList uses = {0};
  HOLM_FOR_OPS (op, holm_op_body(module, 0))
    holm_symbol_collect_uses(arena, op, &uses);
  HolmMap *is_used = holm_map_create(arena);
  for (size_t i = 0; i < uses.size; i++)
    holm_map_set(is_used, holm_attr_items(uses.data[i].ref).data[0], module);
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (is_private_global(op) && !holm_map_get(is_used, holm_symbol_name(op)))
      holm_op_erase(op);
  }
}

static bool run(HolmPass *pass, HolmOp *module) {
  if (!globals_have_meaning(module)) return true;
  HolmArena *arena = holm_pass_arena(pass);
  Bindings bindings = globals_find_bindings(arena, module);
  mark_immutable(arena, module, bindings);
  globals_unbind_unused(arena, module, bindings);
  erase_unused(arena, module);
  return true;
}

HOLM_PASS_PLUGIN(
        .name = "tf-saved-model-optimize-global-tensors",
        .summary =
            "Mark unwritten global tensors immutable, and erase unused ones",
        .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run);
