// Each function that checks returns NULL, or a text that goes on from the name
// of the op that it is given.

#include "plugins/dialects/tf_saved_model/conventions.h"

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/dialects/tfl.h"

#define ASSET SAVED_MODEL "asset"
#define BOUND_INPUT SAVED_MODEL "bound_input"
#define EXPORTED_NAMES SAVED_MODEL "exported_names"
#define GLOBAL_TENSOR SAVED_MODEL "global_tensor"
#define INDEX_PATH SAVED_MODEL "index_path"
#define INITIALIZER_TYPE SAVED_MODEL "initializer_type"
#define SEMANTICS SAVED_MODEL "semantics"
#define UNDER_CONSTRUCTION SAVED_MODEL "under_construction"

// The state for one module.
typedef struct Checker {
  HolmArena *arena;
  const HolmOp *module;
  HolmSymbols *symbols;
  // The first op with each exported name, and with each type of initializer.
  HolmMap *exporters;
  HolmMap *initializers;
  HolmMap *binders;  // The latest function to bind each symbol.
  bool has_session_initializer;
} Checker;

static void warn(const HolmOp *op, const char *text) {
  if (text)
    holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
                "'%s' %s", holm_op_name(op).data, text);
}

static bool is_string(const HolmAttr *attr) {
  return holm_attr_kind(attr) == HOLM_ATTR_STRING;
}

static bool is_path_step(const HolmAttr *attr) {
  return is_string(attr) || (holm_attr_kind(attr) == HOLM_ATTR_INTEGER &&
                             holm_type_width(holm_attr_type(attr)) == 64);
}

static bool is_array_of(const HolmAttr *attr, bool (*fits)(const HolmAttr *)) {
  HolmAttrList items = holm_attr_items(attr);
  for (size_t i = 0; i < items.size; i++) {
    if (!fits(items.data[i])) return false;
  }
  return holm_attr_kind(attr) == HOLM_ATTR_ARRAY;
}

static HolmAttrList exported_names(const HolmOp *op) {
  return holm_attr_items(holm_op_attr(op, EXPORTED_NAMES));
}

// ## Arguments and results

// The dictionary of an argument or a result, or NULL.
static const HolmAttr *attrs_at(const HolmOp *func, const char *list,
                                size_t index) {
  HolmAttrList dicts = holm_attr_items(holm_op_attr(func, list));
  return index < dicts.size ? dicts.data[index] : NULL;
}

static const char *check_value_attrs(const Checker *checker, const HolmOp *func,
                                     const HolmAttr *attrs) {
  for (size_t i = 0; i < holm_dict_size(attrs); i++) {
    HolmNamedAttr entry = holm_dict_entry(attrs, i);
    HolmStr name = holm_attr_as_str(entry.name);
    if (!holm_str_starts_with(name, SAVED_MODEL) ||
        holm_str_is(name, HOLM_TF_TENSOR_NAME_ATTR))
      continue;
    if (!holm_str_is(name, INDEX_PATH) && !holm_str_is(name, BOUND_INPUT))
      return holm_arena_format(checker->arena,
                               "has a value with the unknown attribute '%s'",
                               name.data);
    if (!exported_names(func).size)
      return holm_arena_format(
          checker->arena, "is not exported, so its values can have no '%s'",
          name.data);
    if (holm_str_is(name, INDEX_PATH) &&
        !is_array_of(entry.value, is_path_step))
      return "needs each '" INDEX_PATH "' to be an array of strings and i64";
  }
  return NULL;
}

static const char *check_binding(const Checker *checker, const HolmOp *func,
                                 const HolmAttr *symbol, const HolmType *type) {
  const HolmOp *bound =
      holm_attr_kind(symbol) == HOLM_ATTR_SYMBOL
          ? holm_symbols_resolve(checker->symbols, func, symbol)
          : NULL;
  if (!bound)
    return "needs each '" BOUND_INPUT "' to name a symbol of its module";
  if (holm_map_get(checker->binders, bound) == func)
    return holm_arena_format(checker->arena, "binds %s twice",
                             holm_attr_text(symbol));
  holm_map_set(checker->binders, bound, (void *)func);

  const HolmType *element = holm_type_element(type);
  HolmAttrList subtypes = holm_type_params(element);
  bool fits = true;
  if (holm_op_is(bound, GLOBAL_TENSOR)) {
    fits = holm_tf_type_is_resource(type) && subtypes.size == 1 &&
           subtypes.data[0] == holm_op_attr(bound, "type");
  } else if (holm_op_is(bound, ASSET)) {
    fits = holm_type_is(element, HOLM_TF_TYPE_STRING);
  } else {
    warn(bound,
         "is bound to an argument, but is no global tensor and no asset");
  }
  return fits ? NULL
              : holm_arena_format(checker->arena, "cannot take %s as a %s",
                                  holm_attr_text(symbol), holm_type_text(type));
}

// The arguments that a caller gives come before those that are bound.
static const char *check_arguments(const Checker *checker, const HolmOp *func) {
  HolmTypeList types = holm_type_inputs(holm_func_type(func));
  bool has_bound = false;
  for (size_t i = 0; i < types.size; i++) {
    const HolmAttr *attrs = attrs_at(func, "arg_attrs", i);
    const HolmAttr *symbol = holm_dict_get(attrs, holm_str(BOUND_INPUT));
    const char *text = check_value_attrs(checker, func, attrs);
    if (!text && symbol)
      text = check_binding(checker, func, symbol, types.data[i]);
    if (text) return text;
    has_bound |= symbol != NULL;
    if (symbol || !exported_names(func).size) continue;
    if (holm_dict_get(attrs, holm_str(INDEX_PATH))) {
      if (has_bound) return "needs its bound arguments to come last";
    } else if (!holm_dict_get(attrs, holm_str("tf.resource_name")) ||
               !holm_op_attr(checker->module, UNDER_CONSTRUCTION)) {
      return "is exported, so each argument needs '" INDEX_PATH
             "' or '" BOUND_INPUT "'";
    }
  }
  return NULL;
}

static const char *check_results(const Checker *checker, const HolmOp *func) {
  for (size_t i = 0; i < holm_type_results(holm_func_type(func)).size; i++) {
    const HolmAttr *attrs = attrs_at(func, "res_attrs", i);
    const char *text = check_value_attrs(checker, func, attrs);
    if (text) return text;
    if (exported_names(func).size &&
        !holm_dict_get(attrs, holm_str(INDEX_PATH)))
      return "is exported, so each result needs '" INDEX_PATH "'";
  }
  return NULL;
}

// ## The ops of a module

static const char *check_function(const Checker *checker, const HolmOp *func) {
  bool is_public = holm_symbol_is_public(func);
  if (exported_names(func).size && !is_public)
    return "is exported, so it must be public";
  if (!exported_names(func).size && is_public)
    return "is not exported, so it must be private";
  const char *text = check_arguments(checker, func);
  return text ? text : check_results(checker, func);
}

static const char *check_names(const Checker *checker, const HolmOp *op) {
  const HolmAttr *attr = holm_op_attr(op, EXPORTED_NAMES);
  if (!attr) return NULL;
  if (!holm_op_attr(checker->module, SEMANTICS))
    return "is exported, but its module lacks '" SEMANTICS "'";
  if (!is_array_of(attr, is_string))
    return "needs '" EXPORTED_NAMES "' to be an array of strings";
  HolmAttrList names = holm_attr_items(attr);
  for (size_t i = 0; i < names.size; i++) {
    if (holm_map_get(checker->exporters, names.data[i]))
      return holm_arena_format(checker->arena,
                               "is not the first to be exported as %s",
                               holm_attr_text(names.data[i]));
    holm_map_set(checker->exporters, names.data[i], (void *)op);
  }
  return NULL;
}

static const char *check_initializer_type(const Checker *checker,
                                          const HolmOp *op) {
  const HolmAttr *type = holm_op_attr(op, INITIALIZER_TYPE);
  if (!type) return NULL;
  if (!holm_op_is(op, HOLM_FUNC))
    return "is no function, so it can have no '" INITIALIZER_TYPE "'";
  if (!is_string(type)) return "needs '" INITIALIZER_TYPE "' to be a string";
  if (holm_map_get(checker->initializers, type))
    return holm_arena_format(checker->arena,
                             "is not the first initializer of the type %s",
                             holm_attr_text(type));
  holm_map_set(checker->initializers, type, (void *)op);
  return NULL;
}

static const char *check_session_initializer(Checker *checker,
                                             const HolmOp *op) {
  if (checker->has_session_initializer) return "is not the first in its module";
  checker->has_session_initializer = true;
  if (has_several_initializers(op)) return NULL;
  HolmAttrList symbols = holm_attr_items(holm_op_attr(op, "initializers"));
  for (size_t i = 0; i < symbols.size; i++) {
    const HolmOp *func =
        holm_symbols_resolve(checker->symbols, op, symbols.data[i]);
    if (exported_names(func).size != 1)
      return holm_arena_format(checker->arena,
                               "needs %s to be exported under one name",
                               holm_attr_text(symbols.data[i]));
  }
  return NULL;
}

static const char *check_member(Checker *checker, const HolmOp *op) {
  if (holm_op_is(op, SESSION_INITIALIZER))
    return check_session_initializer(checker, op);
  const char *text = check_names(checker, op);
  if (!text) text = check_initializer_type(checker, op);
  if (!text && holm_op_is(op, HOLM_FUNC) &&
      holm_op_attr(checker->module, SEMANTICS))
    text = check_function(checker, op);
  return text;
}

static void check_module(HolmArena *arena, const HolmOp *module) {
  Checker checker = {.arena = arena,
                     .module = module,
                     .symbols = holm_symbols_create(arena),
                     .exporters = holm_map_create(arena),
                     .initializers = holm_map_create(arena),
                     .binders = holm_map_create(arena)};
  warn(module, check_initializer_type(&checker, module));
  HOLM_FOR_OPS (op, holm_op_body(module, 0))
    warn(op, check_member(&checker, op));
}

bool has_several_initializers(const HolmOp *initializer) {
  // From each, the search ends at a neighbour, so that all of them take linear
  // time.
  for (const HolmOp *op = initializer; (op = holm_op_next(op));) {
    if (holm_op_is(op, SESSION_INITIALIZER)) return true;
  }
  for (const HolmOp *op = initializer; (op = holm_op_prev(op));) {
    if (holm_op_is(op, SESSION_INITIALIZER)) return true;
  }
  return false;
}

bool check_conventions(const HolmOp *root, HolmTypeCheck purpose) {
  if (purpose != HOLM_CHECK_INPUT || !holm_op_is(root, HOLM_MODULE))
    return true;
  // A TFLite model borrows the attributes for its signatures, on looser terms.
  if (holm_op_attr(root, HOLM_TFL_SCHEMA_VERSION_ATTR)) return true;
  HolmArena *arena = holm_arena_create();
  check_module(arena, root);
  holm_arena_destroy(arena);
  return true;
}

bool verify_saved_model(const HolmOp *module) {
  if (!holm_op_attr(module, SEMANTICS)) return true;
  HOLM_WALK_PRE (op, (HolmOp *)module) {
    if (holm_op_num_regions(op) && !holm_op_is_defined(op) &&
        !holm_str_is(holm_op_dialect(op), "tf"))
      return holm_op_error(module,
                           "has '" SEMANTICS
                           "', but holds a '%s', which no dialect defines, and "
                           "which may hide symbols in its regions",
                           holm_op_name(op).data);
  }
  return true;
}
