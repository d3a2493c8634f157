#include "plugins/analyses/effects/cells.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"

// TensorFlow makes a new resource each time that it meets this name.
#define ANONYMOUS_NAME "cd2c89b7-88b7-44c8-ad83-06c2a9158347"

// Arguments and named resources each take their cells in turn, from a range of
// their own.
enum {
  NUM_ARGUMENT_CELLS = 15,
  NUM_NAMED_CELLS = HOLM_NUM_CELLS - 1 - NUM_ARGUMENT_CELLS,
};

struct Cells {
  HolmTable *handles;  // The cells of each, or 0 if they are not known.
  HolmMap *named;      // From a name to the entry of its first handle.
  size_t num_named;
};

Cells *cells_create(HolmArena *arena) {
  Cells *cells = HOLM_NEW(arena, Cells, 1);
  cells->handles = holm_table_create(arena, sizeof(uint64_t));
  cells->named = holm_map_create(arena);
  return cells;
}

static uint64_t *entry_of(Cells *cells, const HolmValue *handle) {
  return holm_table_value(cells->handles, handle);
}

uint64_t cells_of(Cells *cells, const HolmValue *handle) {
  uint64_t known = *entry_of(cells, handle);
  return known ? known : ANY_RESOURCE;
}

static void name_handle(Cells *cells, const HolmValue *handle,
                        const HolmAttr *name) {
  uint64_t *entry = entry_of(cells, handle);
  const uint64_t *first = holm_map_get(cells->named, name);
  if (first) {
    *entry = *first;
  } else {
    *entry = UINT64_C(1) << (NUM_ARGUMENT_CELLS +
                             cells->num_named++ % NUM_NAMED_CELLS);
    holm_map_set(cells->named, name, entry);
  }
}

void cells_add_entry_function(Cells *cells, const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  uint64_t num_handles = 0;
  for (size_t i = 0; body && i < holm_block_num_args(body); i++) {
    const HolmValue *arg = holm_block_arg(body, i);
    if (!holm_tf_type_is_resource(holm_value_type(arg))) continue;
    // Arguments with one ID, or bound to one global tensor, are one resource.
    const HolmAttr *id =
        holm_func_arg_attr(func, i, "tf._resource_arg_unique_id");
    const HolmAttr *global =
        holm_func_arg_attr(func, i, "tf_saved_model.bound_input");
    if (global) {
      name_handle(cells, arg, global);
      continue;
    }
    uint64_t number = id ? (uint64_t)holm_attr_int(id) : num_handles++;
    *entry_of(cells, arg) = UINT64_C(1) << number % NUM_ARGUMENT_CELLS;
  }
}

// What identifies the resource of an op that allocates one, or NULL. Containers
// are left out, as an empty one stands for the default.
static const HolmAttr *resource_name(const HolmOp *op) {
  HolmEffectList effects = holm_op_declared_effects(op);
  if (effects.size != 1 || effects.data[0].action != HOLM_ALLOCATE) return NULL;
  const HolmAttr *name = holm_op_attr(op, "shared_name");
  HolmStr text = holm_attr_str(name);
  return text.size && !holm_str_is(text, ANONYMOUS_NAME)
             ? name
             : holm_op_attr(op, "table_id");
}

bool is_named_handle(const HolmOp *op) { return resource_name(op) != NULL; }

void cells_add_results(Cells *cells, const HolmOp *op) {
  for (size_t i = 0; i < holm_op_num_results(op); i++) {
    const HolmValue *result = holm_op_result(op, i);
    if (!holm_tf_type_is_resource(holm_value_type(result))) continue;
    if (holm_tf_is_identity(op) || holm_op_is(op, HOLM_TF_CAST)) {
      *entry_of(cells, result) = cells_of(cells, holm_op_operand(op, i));
    } else if (is_named_handle(op)) {
      name_handle(cells, result, resource_name(op));
    }
  }
}
