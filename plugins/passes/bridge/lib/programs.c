#include "plugins/passes/bridge/lib/programs.h"

#include "holm/sdk/nodes.h"
#include "holm/sdk/text_buffer.h"

const HolmAttr *cluster_name(const HolmOp *op) {
  const HolmAttr *name = holm_tf_string_attr(op, HOLM_TF_LEGACY_REPLICATE_ATTR);
  return name ? name : holm_tf_string_attr(op, HOLM_TF_REPLICATION_INFO_ATTR);
}

bool is_partitioned_call(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_PARTITIONED_CALL) ||
         holm_op_is(op, HOLM_TF_STATEFUL_PARTITIONED_CALL);
}

bool is_xla_call(const HolmOp *op) {
  return is_partitioned_call(op) && !cluster_name(op) &&
         !holm_tf_is_compiled_for_tpu(op) &&
         (has_flag(op, "_XlaMustCompile") ||
          holm_op_attr(op, HOLM_TF_COMPILE_DEVICE_TYPE_ATTR));
}

bool is_entry_function(const HolmOp *op) {
  return holm_op_is(op, HOLM_FUNC) &&
         (holm_op_attr(op, HOLM_TF_ENTRY_FUNCTION_ATTR) ||
          holm_op_attr(op, "tf_saved_model.initializer_type"));
}

HolmOp *outline_region(HolmArena *arena, HolmSymbols *symbols, HolmOp *wrapper,
                       HolmStr name, HolmValueList *inputs) {
  HolmLoc loc = holm_op_loc(wrapper);
  HolmRegion *region = holm_op_region(wrapper, 0);
  HolmOp *end = end_of(wrapper, 0);
  make_op(end, HOLM_FUNC_RETURN, holm_op_operands(arena, end), NO_TYPES, NULL);
  holm_op_erase(end);
  *inputs = holm_region_isolate(arena, region, loc);
  const HolmOp *module = holm_symbol_table_around(wrapper);
  HolmOp *func = holm_func_add(
      holm_op_body(module, 0), loc,
      holm_symbols_fresh_name(symbols, module, name),
      holm_func_type_of_body(arena, holm_region_first(region)), "private");
  holm_region_take_blocks(holm_op_region(func, 0), region);
  return func;
}

HolmOp *program_of(HolmSymbols *symbols, const HolmOp *cluster) {
  return holm_flow_block(symbols, cluster, 0)
             ? holm_flow_function(symbols, cluster, 0)
             : NULL;
}

bool check_isolated(const HolmOp *cluster) {
  const HolmOp *func = holm_func_around(cluster);
  return !func || !holm_func_is_session_graph(func) ||
         holm_op_error(cluster,
                       "is in a graph for sessions, which would lose its "
                       "edges; start with --isolate-compiled-programs");
}

Dicts dicts_of(HolmArena *arena, HolmOp *func, const char *side) {
  const HolmType *type = holm_func_type(func);
  size_t count = strcmp(side, HOLM_FUNC_ARG_ATTRS) == 0
                     ? holm_type_inputs(type).size
                     : holm_type_results(type).size;
  return (Dicts){func, side, holm_func_dicts(arena, func, side, count)};
}

void dicts_set(Dicts dicts, size_t index, const char *name,
               const HolmAttr *value) {
  if (index < dicts.all.size)
    dicts.all.data[index] =
        holm_dict_with(dicts.all.data[index], holm_str(name), value);
}

void dicts_commit(Dicts dicts) {
  holm_func_set_dicts(dicts.func, dicts.side, dicts.all);
}

void collect_callees(HolmArena *arena, HolmSymbols *symbols, HolmOp *root,
                     HolmMap *seen, HolmOpList *funcs) {
  for (size_t next = funcs->size;; root = funcs->data[next++]) {
    HolmSymbolUseList uses = {0};
    holm_symbol_collect_uses(arena, root, &uses);
    for (size_t i = 0; i < uses.size; i++) {
      HolmOp *func =
          holm_func_resolve(symbols, uses.data[i].user, uses.data[i].ref);
      if (!func || holm_map_get(seen, func)) continue;
      holm_map_set(seen, func, func);
      HOLM_PUSH(arena, funcs, func);
    }
    if (next == funcs->size) return;
  }
}

static bool is_model_attr(HolmNamedAttr entry) {
  return holm_str_starts_with(holm_attr_as_str(entry.name), "graphdef.");
}

static const HolmAttr *without_model_attrs(const HolmAttr *dict) {
  for (size_t i = holm_dict_size(dict); i--;) {
    HolmNamedAttr entry = holm_dict_entry(dict, i);
    if (is_model_attr(entry))
      dict = holm_dict_with(dict, holm_attr_as_str(entry.name), NULL);
  }
  return dict;
}

static void strip_dicts(HolmArena *arena, HolmOp *func, const char *side) {
  HolmAttrList dicts =
      holm_func_dicts(arena, func, side, items_of(func, side).size);
  for (size_t i = 0; i < dicts.size; i++)
    dicts.data[i] = without_model_attrs(dicts.data[i]);
  holm_func_set_dicts(func, side, dicts);
}

// Only Holm's formats read these, and TensorFlow's kernels refuse them.
static void strip_model_attrs(HolmArena *arena, HolmOp *op) {
  const HolmAttr *attrs = without_model_attrs(holm_op_attrs(op));
  if (attrs != holm_op_attrs(op)) holm_op_set_attrs(op, attrs);
  if (!holm_op_is(op, HOLM_FUNC)) return;
  strip_dicts(arena, op, HOLM_FUNC_ARG_ATTRS);
  strip_dicts(arena, op, HOLM_FUNC_RESULT_ATTRS);
}

static bool add_text(void *text, HolmStr bytes) {
  holm_text_add_bytes(text, bytes);
  return true;
}

const HolmAttr *module_text(HolmArena *arena, HolmOp *module) {
  HolmContext *context = holm_op_context(module);
  HOLM_WALK (op, module) strip_model_attrs(arena, op);
  HolmTextBuffer text = {.arena = arena};
  holm_write_text(
      module,
      (HolmPrintOptions){.flags = HOLM_PRINT_LOCATIONS | HOLM_PRINT_VERIFIED},
      (HolmSink){add_text, &text});
  holm_op_erase(module);
  return holm_attr_string(context, holm_text_view(&text));
}
