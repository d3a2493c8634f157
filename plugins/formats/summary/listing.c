// A model as lines that do not depend on its order. Each has a key that no
// other has, and then fields, with tabs between:
//
//   dense/MatMul   op=tf.MatMul   inputs=x, dense/kernel   transpose_b=true

#include <ctype.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/sdk/hash.h"
#include "holm/sdk/location_names.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/signature.h"
#include "holm/strings.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/model/model.h"
#include "plugins/formats/summary/summary.h"

// Anything longer is given by its hash.
enum { MAX_SHOWN = 160, MAX_ELEMENTS_SHOWN = 8 };

typedef struct Lister {
  HolmArena *arena;
  HolmContext *context;
  HolmTextBuffer *text;
  HolmUniquifier *keys;
  HolmTable *names;   // Of HolmStr, by op.
  HolmTable *scopes;  // Of HolmStr: what the keys inside an op start with.
  HolmMap *symbols;   // From the name of a function to a reference by its key.
} Lister;

static HolmStr *name_of(const Lister *lister, const HolmOp *op) {
  return holm_table_op(lister->names, op);
}

static HolmStr scope_around(const Lister *lister, const HolmOp *op) {
  const HolmOp *parent = holm_op_parent(op);
  HolmStr scope =
      parent ? *(HolmStr *)holm_table_op(lister->scopes, parent) : holm_str("");
  return scope.size ? scope : holm_str("");
}

// ## Keys

static bool is_wrapper(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_EXECUTOR_ISLAND) ||
         holm_op_is(op, HOLM_TF_EXECUTOR_GRAPH);
}

// Each export of a model numbers its functions anew.
static HolmStr without_number(HolmStr name) {
  size_t size = name.size;
  while (size && isdigit((unsigned char)name.data[size - 1])) size--;
  if (size > 1 && size < name.size && name.data[size - 1] == '_')
    name.size = size - 1;
  return name;
}

static HolmStr own_name(const Lister *lister, const HolmOp *op) {
  if (holm_op_is(op, HOLM_MODULE) && holm_op_attr(op, META_GRAPH_ATTR) &&
      holm_op_parent(op))
    return holm_str(model_tags(lister->arena, op));
  if (holm_symbol_name(op))
    return text_join(lister->arena, holm_str("@"), "",
                     without_number(holm_attr_as_str(holm_symbol_name(op))));
  HolmStr name = holm_attr_as_str(holm_op_attr(op, HOLM_TF_NODE_NAME_ATTR));
  if (name.size) return text_take_until(&name, '@');
  bool is_end = !holm_op_parent(op) || !holm_op_next(op);
  name = is_end ? holm_str("")
                : holm_loc_node_name(lister->arena, holm_op_loc(op));
  return name.size ? name : holm_op_name(op);
}

static void give_name(Lister *lister, const HolmOp *op) {
  HolmStr scope = scope_around(lister, op);
  HolmStr *inner = holm_table_op(lister->scopes, op);
  *inner = scope;
  if (is_wrapper(op) || holm_op_is(op, HOLM_TF_EXECUTOR_YIELD) ||
      holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE))
    return;
  HolmStr key = holm_attr_as_str(holm_uniquifier_take_joined(
      lister->keys, text_join(lister->arena, scope, "", own_name(lister, op)),
      "#", 2));
  *name_of(lister, op) = key;
  if (!holm_symbol_name(op) &&
      !(holm_op_is(op, HOLM_MODULE) && holm_op_parent(op)))
    return;
  if (!holm_str_is(holm_attr_as_str(holm_symbol_name(op)), MAIN))
    *inner = text_join(lister->arena, key, " ", holm_str(""));
  if (holm_symbol_name(op))
    holm_map_set(lister->symbols, holm_symbol_name(op),
                 (void *)holm_attr_symbol(holm_attr_string(
                     lister->context, holm_str_skip(key, scope.size + 1))));
}

// A block goes by its first op.
static const char *name_block(const Lister *lister, const HolmBlock *block) {
  const HolmOp *first = holm_block_first(block);
  return first ? holm_arena_copy(lister->arena, *name_of(lister, first)) : "";
}

// The op that a value comes from, whatever islands it has left.
static const char *name_value(const Lister *lister, const HolmValue *value) {
  const HolmOp *op = holm_value_op(value);
  while (op && is_wrapper(op) && !holm_tf_executor_is_control(value)) {
    value = holm_op_operand(holm_tf_executor_terminator(op),
                            holm_value_index(value));
    op = holm_value_op(value);
  }
  if (!op) {
    const HolmBlock *block = holm_value_block(value);
    bool is_entry =
        block == holm_op_body(holm_block_parent(block),
                              holm_region_index(holm_block_region(block)));
    return holm_arena_format(
        lister->arena, "argument %zu%s%s", holm_value_index(value),
        is_entry ? "" : " before ", is_entry ? "" : name_block(lister, block));
  }
  if (holm_op_is(op, HOLM_TF_EXECUTOR_SOURCE))
    op = holm_tf_executor_sink_of(op);
  if (is_wrapper(op)) op = holm_block_first(holm_tf_executor_body(op));
  HolmStr name = *name_of(lister, op);
  name = name.size ? holm_str_skip(name, scope_around(lister, op).size)
                   : holm_op_name(op);
  bool has_port =
      holm_value_index(value) && !holm_tf_executor_is_control(value);
  return has_port
             ? holm_arena_format(lister->arena, "%.*s:%zu", HOLM_STR_ARG(name),
                                 holm_value_index(value))
             : holm_arena_copy(lister->arena, name);
}

// ## Fields

static const char *hashed(const Lister *lister, HolmStr what, HolmStr bytes) {
  return holm_arena_format(lister->arena, "%.*s #%016" PRIx64,
                           HOLM_STR_ARG(what),
                           holm_hash_add_bytes(0, bytes.data, bytes.size));
}

static void start_line(const Lister *lister, const char *kind, HolmStr key) {
  if (lister->text->bytes.size) holm_text_add_char(lister->text, '\n');
  holm_text_add(lister->text, kind);
  holm_text_add_legibly(lister->text, key);
}

static void add_field(const Lister *lister, HolmStr name, const char *value) {
  HolmStr text = holm_str(value);
  if (text.size > MAX_SHOWN)
    text = holm_str(hashed(lister, (HolmStr){value, MAX_SHOWN / 2}, text));
  holm_text_add_char(lister->text, '\t');
  holm_text_add_legibly(lister->text, name);
  holm_text_add_char(lister->text, '=');
  holm_text_add_legibly(lister->text, text);
}

static void add_list(const Lister *lister, const char *name,
                     HolmNameList items) {
  HolmTextBuffer list = {.arena = lister->arena};
  for (size_t i = 0; i < items.size; i++)
    holm_text_add_format(&list, "%s%s", i ? ", " : "", items.data[i]);
  if (items.size)
    add_field(lister, holm_str(name),
              holm_arena_copy(lister->arena, holm_text_view(&list)));
}

static const HolmAttr *by_key(void *user, const HolmAttr *ref) {
  const Lister *lister = user;
  const HolmAttr *known =
      holm_attr_items(ref).size == 1
          ? holm_map_get(lister->symbols, holm_attr_items(ref).data[0])
          : NULL;
  return known ? known : ref;
}

static const char *describe(Lister *lister, const HolmAttr *attr) {
  size_t count = holm_attr_num_elements(attr);
  HolmStr bytes = holm_attr_bytes(attr);
  if (holm_attr_kind(attr) != HOLM_ATTR_DENSE || count <= MAX_ELEMENTS_SHOWN)
    return holm_attr_text(
        holm_symbol_replace_refs(lister->arena, attr, by_key, lister));
  // One element may be stored for all, or not.
  size_t one = bytes.size / count;
  if (one && memcmp(bytes.data, bytes.data + one, bytes.size - one) == 0)
    bytes.size = one;
  return hashed(lister, holm_str(holm_type_text(holm_attr_type(attr))), bytes);
}

// These say how a file stores an op, or follow from the rest.
static bool is_bookkeeping(const HolmOp *op, HolmNamedAttr entry) {
  HolmStr name = holm_attr_as_str(entry.name);
  const HolmTfAttrDef *def = holm_tf_attr_def(holm_tf_signature(op), name);
  return holm_str_starts_with(name, KEPT_PREFIX) ||
         holm_str_starts_with(name, "saved_model.") ||
         text_is_among(name,
                       "_output_shapes sym_name sym_visibility tfl.model "
                       "tfl.subgraph tfl.tensors ") ||
         (holm_str_is(name, HOLM_TF_DEVICE_ATTR) &&
          !holm_attr_as_str(entry.value).size) ||
         (def && def->default_value == entry.value);
}

static void add_edges(const Lister *lister, const HolmOp *op) {
  HolmNameList inputs = {0}, controls = {0};
  const HolmOp *parent = holm_op_parent(op);
  HolmValueList operands = holm_op_operands(lister->arena, op);
  if (holm_op_is(parent, HOLM_TF_EXECUTOR_ISLAND))
    HOLM_PUSH_ALL(lister->arena, &operands,
                  holm_op_operands(lister->arena, parent));
  for (size_t i = holm_op_is(op, HOLM_TF_EXECUTOR_SINK); i < operands.size;
       i++) {
    bool is_control = holm_tf_executor_is_control(operands.data[i]);
    if (is_control || !holm_op_is(op, HOLM_TF_EXECUTOR_FETCH))
      HOLM_PUSH(lister->arena, is_control ? &controls : &inputs,
                name_value(lister, operands.data[i]));
  }
  holm_names_sort(controls);
  add_list(lister, "inputs", inputs);
  add_list(lister, "after", controls);
  HolmNameList targets = {0};
  for (size_t i = 0; i < holm_op_num_successors(op); i++)
    HOLM_PUSH(lister->arena, &targets,
              name_block(lister, holm_op_successor(op, i)));
  add_list(lister, "goes to", targets);
}

// Only a placeholder, a variable and their like have types of their own.
static void add_types(const Lister *lister, const HolmOp *op) {
  HolmNameList types = {0};
  for (size_t i = 0; i < holm_op_num_results(op) && !holm_op_attr(op, "value");
       i++) {
    const HolmType *type = holm_op_result_type(op, i);
    if (holm_node_is_named(op) && holm_op_num_operands(op))
      type = holm_type_element(type);
    if (!holm_tf_executor_is_control(holm_op_result(op, i)))
      HOLM_PUSH(lister->arena, &types, holm_type_text(type));
  }
  add_list(lister, "type", types);
}

static void list_op(Lister *lister, const HolmOp *op) {
  const HolmOp *func = holm_op_is(op, HOLM_FUNC) ? op : holm_func_around(op);
  // What the top graph returns only follows from what nothing uses.
  bool is_implied = func && holm_func_is_session_graph(func) &&
                    (op == func || !holm_op_next(op));
  bool says_nothing =
      holm_op_is(op, HOLM_TF_EXECUTOR_FETCH) &&
      holm_tf_executor_num_data_operands(op) == holm_op_num_operands(op);
  if (!name_of(lister, op)->size || is_implied || says_nothing) return;
  start_line(lister, "", *name_of(lister, op));
  add_field(lister, holm_str("op"), holm_op_name(op).data);
  add_edges(lister, op);
  add_types(lister, op);
  const HolmAttr *attrs = holm_op_attrs(op);
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    if (!is_bookkeeping(op, entry))
      add_field(lister, holm_attr_as_str(entry.name),
                describe(lister, entry.value));
  }
}

// ## The other parts of a SavedModel

static void add_endpoints(const Lister *lister, const char *side,
                          Endpoints endpoints) {
  for (size_t i = 0; i < endpoints.size; i++) {
    const Endpoint *endpoint = &endpoints.data[i];
    const HolmType *type =
        endpoint_type(lister->arena, lister->context, endpoint);
    add_field(lister,
              text_join(lister->arena, holm_str(side), " ", endpoint->key),
              holm_arena_format(lister->arena, "%.*s %s",
                                HOLM_STR_ARG(endpoint->name),
                                type ? holm_type_text(type) : "?"));
  }
}

static bool list_variables(const Lister *lister, const char *prefix) {
  const Checkpoint *checkpoint =
      checkpoint_open(lister->arena, lister->context, prefix);
  CheckpointEntries entries =
      checkpoint ? checkpoint_entries(checkpoint) : (CheckpointEntries){0};
  for (size_t i = 0; i < entries.size; i++) {
    CheckpointEntry entry = entries.data[i];
    if (holm_str_is(entry.name, "_CHECKPOINTABLE_OBJECT_GRAPH")) continue;
    start_line(lister, "variable ", entry.name);
    add_field(lister, holm_str("value"),
              holm_arena_format(lister->arena, "%s #%016" PRIx64,
                                entry.type ? holm_type_text(entry.type) : "?",
                                entry.digest));
  }
  return checkpoint != NULL;
}

static bool list_model(const Lister *lister, const HolmOp *module) {
  HolmStr scope = *(HolmStr *)holm_table_op(lister->scopes, module);
  Model model = model_read(lister->arena, module);
  for (size_t i = 0; i < model.signatures.size; i++) {
    start_line(
        lister, "signature ",
        text_join(lister->arena, scope, "", model.signatures.data[i].key));
    add_endpoints(lister, "input", model.signatures.data[i].inputs);
    add_endpoints(lister, "output", model.signatures.data[i].outputs);
  }
  for (size_t i = 0; i < model.assets.size && model.directory; i++) {
    Asset asset = model.assets.data[i];
    const char *path =
        holm_arena_format(lister->arena, "%s/assets/%.*s", model.directory,
                          HOLM_STR_ARG(asset.filename));
    struct stat status;
    const HolmSource *file = stat(path, &status) == 0 && S_ISREG(status.st_mode)
                                 ? holm_source_from_file(lister->context, path)
                                 : NULL;
    start_line(lister, "asset ",
               text_join(lister->arena, scope, "", asset.tensor));
    add_field(lister, holm_str("file"),
              hashed(lister, asset.filename,
                     file ? holm_source_bytes(file) : holm_str("")));
  }
  const char *prefix =
      holm_op_parent(module) ? NULL : model_checkpoint(lister->arena, &model);
  return !prefix || list_variables(lister, prefix);
}

bool listing_write(const HolmOp *module, HolmTextBuffer *text) {
  HolmArena *arena = text->arena;
  HolmContext *context = holm_op_context(module);
  Lister lister = {.arena = arena,
                   .context = context,
                   .text = text,
                   .keys = holm_uniquifier_create(arena, context),
                   .names = holm_table_create(arena, sizeof(HolmStr)),
                   .scopes = holm_table_create(arena, sizeof(HolmStr)),
                   .symbols = holm_map_create(arena)};
  HOLM_WALK_PRE (op, (HolmOp *)module) give_name(&lister, op);
  HOLM_WALK_PRE (op, (HolmOp *)module) {
    list_op(&lister, op);
    if (holm_op_is(op, HOLM_MODULE) && !list_model(&lister, op)) return false;
  }
  holm_text_add_char(text, '\n');
  return true;
}
