// Moves the graph that saves a quantized model's variables into @main, since a
// SavedModel names a node of the main graph as its save op:
//
//   func @main() {                     func @main(%prefix) {
//     graph { A; fetch }                 graph {
//   }                                      A
//   func @tf_quant__save(%p) {    =>       %saved = SaveV2(%prefix)
//     graph {                              %done = Identity(%prefix, ^saved)
//       %saved = SaveV2(%p)                fetch %done
//       fetch %saved                     }
//     }                                }
//   }

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/islands.h"
#include "holm/sdk/type_compat.h"

// On a save function that stays for its other callers.
#define MERGED_ATTR "tf_quant.merged"
#define SAVE_FUNCTION "tf_quant__save"
#define SAVE_OP "tf_quant__save_op"
#define FILE_PREFIX "__tf_file_prefix"
#define INDEX_PATH "tf_saved_model.index_path"
#define ENTRY_FUNCTION "tf.entry_function"

static HolmOp *find_function(HolmSymbols *symbols, const HolmOp *module,
                             const char *name) {
  HolmOp *symbol = holm_symbols_lookup(
      symbols, module,
      holm_attr_string(holm_op_context(module), holm_str(name)));
  return holm_op_is(symbol, HOLM_FUNC) ? symbol : NULL;
}

// The names of the first few functions.
static const char *list_functions(HolmArena *arena, const HolmOp *module) {
  enum { MOST_LISTED = 3 };
  const char *list = "no function";
  size_t count = 0;
  HOLM_FOR_OPS (op, holm_op_body(module, 0)) {
    if (!holm_op_is(op, HOLM_FUNC)) continue;
    if (count == MOST_LISTED)
      return holm_arena_format(arena, "%s and others", list);
    const char *name = holm_attr_text(holm_attr_symbol(holm_symbol_name(op)));
    list = count++ ? holm_arena_format(arena, "%s, %s", list, name) : name;
  }
  return list;
}

// An op that refers to `func`, or NULL.
static const HolmOp *find_user(HolmArena *arena, const HolmOp *func) {
  const HolmAttr *ref = holm_attr_symbol(holm_symbol_name(func));
  HolmSymbolUseList uses = {0};
  HOLM_FOR_OPS (member, holm_op_block(func))
    holm_symbol_collect_uses(arena, member, &uses);
  for (size_t i = 0; i < uses.size; i++) {
    if (uses.data[i].ref == ref) return uses.data[i].user;
  }
  return NULL;
}

static HolmLoc named_loc(HolmContext *context, const char *name) {
  return holm_loc_named(context, holm_str(name), holm_loc_unknown());
}

static HolmValue *find_prefix(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    HolmAttrList path =
        holm_attr_items(holm_func_arg_attr(func, i, INDEX_PATH));
    if (path.size && holm_str_is(holm_attr_as_str(path.data[0]), FILE_PREFIX))
      return holm_block_arg(body, i);
  }
  return NULL;
}

static void name_prefix_input(HolmArena *arena, HolmOp *func) {
  const HolmAttr *entry = holm_op_attr(func, ENTRY_FUNCTION);
  const HolmAttr *inputs = holm_dict_get(entry, holm_str("inputs"));
  if (holm_attr_kind(inputs) != HOLM_ATTR_STRING) return;
  HolmStr names = holm_attr_as_str(inputs);
  const char *longer =
      holm_arena_format(arena, "%.*s%s" FILE_PREFIX ":0", HOLM_STR_ARG(names),
                        names.size ? "," : "");
  inputs = holm_attr_string(holm_op_context(func), holm_str(longer));
  holm_op_set_attr(func, ENTRY_FUNCTION,
                   holm_dict_with(entry, holm_str("inputs"), inputs));
}

// Brings the type and the argument attributes of `func` up to date with a new
// last argument.
static void declare_prefix(HolmArena *arena, HolmOp *func,
                           const HolmType *type) {
  HolmContext *context = holm_op_context(func);
  const HolmType *old = holm_func_type(func);
  HolmTypeList inputs = {0};
  HOLM_PUSH_ALL(arena, &inputs, holm_type_inputs(old));
  HolmAttrList attrs =
      holm_func_dicts(arena, func, HOLM_FUNC_ARG_ATTRS, inputs.size);
  const HolmAttr *name = holm_attr_string(context, holm_str(FILE_PREFIX));
  HolmNamedAttr path =
      holm_named_attr(context, INDEX_PATH,
                      holm_attr_array(context, (HolmAttrList){&name, 1, 0}));
  HOLM_PUSH(arena, &inputs, type);
  HOLM_PUSH(arena, &attrs, holm_attr_dict(context, &path, 1));
  holm_func_set_dicts(func, HOLM_FUNC_ARG_ATTRS, attrs);
  holm_func_set_type(
      func, holm_type_function(context, inputs, holm_type_results(old)));
}

// Returns NULL after an error.
static HolmValue *add_prefix(HolmArena *arena, HolmOp *func) {
  HolmContext *context = holm_op_context(func);
  const HolmOp *user = find_user(arena, func);
  if (user) {
    holm_op_error(user,
                  "refers to @main, which therefore cannot gain an argument; "
                  "give it one with " INDEX_PATH " = [\"" FILE_PREFIX "\"]");
    return NULL;
  }
  const HolmType *string = holm_type_dialect(
      context, holm_str(HOLM_TF_TYPE_STRING), (HolmAttrList){0});
  if (!string) return NULL;
  const HolmType *type = holm_type_tensor(string, (HolmShape){0});
  declare_prefix(arena, func, type);
  name_prefix_input(arena, func);
  return holm_block_add_arg(holm_func_body(func), type,
                            named_loc(context, FILE_PREFIX));
}

// Whether the users of `arg` would be content with `prefix`. Only tf ops take
// any compatible type.
static bool can_stand_in(const HolmValue *prefix, const HolmValue *arg) {
  if (holm_value_type(prefix) == holm_value_type(arg)) return true;
  HOLM_FOR_USES (use, arg) {
    if (!holm_str_is(holm_op_dialect(holm_use_op(use)), "tf") ||
        !holm_types_cast_compatible(holm_value_type(prefix),
                                    holm_value_type(arg)))
      return false;
  }
  return true;
}

static bool check_arguments(const HolmOp *save, const HolmValue *prefix) {
  const HolmBlock *body = holm_func_body(save);
  for (size_t i = 0; i < holm_block_num_args(body); i++) {
    const HolmValue *arg = holm_block_arg(body, i);
    if (i == 0 ? can_stand_in(prefix, arg) : !holm_value_is_used(arg)) continue;
    return holm_op_error(save,
                         "uses argument #%zu, %s, but @main can give it only "
                         "the file prefix, %s, as argument #0",
                         i, holm_type_text(holm_value_type(arg)),
                         holm_type_text(holm_value_type(prefix)));
  }
  return true;
}

// Copies the nodes of `graph` to before `anchor`. Returns the controls of the
// copies that its fetch waits for.
static HolmValueList copy_nodes(HolmArena *arena, const HolmOp *graph,
                                HolmMap *copies, HolmOp *anchor) {
  const HolmBlock *nodes = holm_tf_executor_body(graph);
  const HolmOp *fetch = holm_block_last(nodes);
  HOLM_FOR_OPS (node, nodes) {
    if (node != fetch) holm_op_move_before(holm_op_clone(node, copies), anchor);
  }
  HolmValueList controls = {0};
  for (size_t i = 0; i < holm_op_num_operands(fetch); i++) {
    const HolmOp *node = holm_value_op(holm_op_operand(fetch, i));
    if (!node) continue;
    HOLM_PUSH(arena, &controls,
              holm_map_get(copies, holm_tf_executor_control(node)));
  }
  return controls;
}

// Fetching this op saves the variables, and gives the prefix that was used.
static void add_save_op(HolmOp *fetch, HolmValue *prefix,
                        HolmValueList controls) {
  HolmOp *identity = holm_value_op(holm_tf_identity_before(fetch, prefix));
  holm_op_set_loc(identity, named_loc(holm_op_context(fetch), SAVE_OP));
  const HolmOp *island = holm_island_wrap(identity, fetch, controls);
  holm_op_add_operand(fetch, holm_tf_executor_control(island));
}

static bool merge(HolmArena *arena, const HolmOp *save, HolmOp *into) {
  HolmValue *prefix = find_prefix(into);
  if (!prefix) prefix = add_prefix(arena, into);
  if (!prefix || !check_arguments(save, prefix)) return false;

  HolmMap *copies = holm_map_create(arena);
  if (holm_block_num_args(holm_func_body(save)))
    holm_map_set(copies, holm_block_arg(holm_func_body(save), 0), prefix);
  HolmOp *fetch = holm_tf_executor_terminator(holm_tf_executor_graph_of(into));
  HolmValueList controls =
      copy_nodes(arena, holm_tf_executor_graph_of(save), copies, fetch);
  add_save_op(fetch, prefix, controls);
  return true;
}

static bool does_nothing(const HolmOp *func) {
  const HolmBlock *body = holm_func_body(func);
  return !body || holm_op_is(holm_block_first(body), HOLM_FUNC_RETURN);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  HolmSymbols *symbols = holm_symbols_create(arena);
  HolmOp *entry = find_function(symbols, module, "main");
  HolmOp *save = find_function(symbols, module, SAVE_FUNCTION);
  if (!entry) {
    return holm_op_error(
        module, "needs a function @main to take the save ops, but has %s",
        list_functions(arena, module));
  }
  if (!save || holm_op_attr(save, MERGED_ATTR)) return true;

  bool can_merge =
      holm_tf_executor_graph_of(entry) && holm_tf_executor_graph_of(save);
  if (can_merge && !merge(arena, save, entry)) return false;
  // Unmerged, the function is the only record of how to save.
  if ((can_merge || does_nothing(save)) && !find_user(arena, save)) {
    holm_op_erase(save);
  } else if (can_merge) {
    holm_op_set_attr(save, MERGED_ATTR, holm_attr_unit(holm_op_context(save)));
  }
  return true;
}

HOLM_PASS_PLUGIN(.name = "quant-merge-save-function-ops-to-main",
                 .summary = "Move the graph that saves variables into @main",
                 .anchor = HOLM_MODULE,
                 .needs = "dialect:func dialect:tf dialect:tf_executor",
                 .liberties = HOLM_LIBERTY_MOVES_EFFECTS, .run = run);
