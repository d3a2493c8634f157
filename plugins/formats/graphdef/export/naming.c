#include "plugins/formats/graphdef/export/naming.h"

#include "holm/dialects/func.h"
#include "holm/sdk/location_names.h"

typedef struct Namer {
  Function *function;
  HolmArena *arena;
  HolmContext *context;
  Index claimed;          // The kept names that stay as they are.
  HolmUniquifier *taken;  // The others.
  size_t num_arguments;
} Namer;

static HolmStr legal(HolmArena *arena, HolmStr name) {
  char *copy = NULL;
  for (size_t i = 0; i < name.size; i++) {
    if (name_allows(name.data[i], i)) continue;
    if (!copy) copy = holm_arena_copy(arena, name);
    copy[i] = '.';
  }
  return copy ? (HolmStr){copy, name.size} : name;
}

static HolmStr take_from(const Namer *namer, HolmUniquifier *taken,
                         HolmStr name, const char *joint, size_t first) {
  HolmStr unique;
  do {
    unique = holm_attr_as_str(
        holm_uniquifier_take_joined(taken, name, joint, first));
  } while (index_find(&namer->claimed, unique));
  return unique;
}

static HolmStr take(const Namer *namer, HolmStr name, const char *joint) {
  return take_from(namer, namer->taken, name, joint, 1);
}

static void claim(Namer *namer, HolmStr name, HolmStr *slot) {
  *slot = name;
  if (!name_is_valid(name) || !index_add(&namer->claimed, slot))
    *slot = (HolmStr){0};
}

// The kept name of a step, and whether it was read in this function.
static HolmStr kept_name(const Namer *namer, const Step *step, bool *is_home) {
  HolmStr home = step->kept_name;
  HolmStr name = text_take_until(&home, '@');
  *is_home = namer->function->is_in_library
                 ? holm_str_equal(home, namer->function->name)
                 : !home.size;
  return name;
}

static void claim_for_steps(Namer *namer, bool at_home) {
  for (size_t i = 0; i < namer->function->steps.size; i++) {
    Step *step = &namer->function->steps.data[i];
    if (!step->is_kept || step->name.data) continue;
    bool is_home = false;
    HolmStr name = kept_name(namer, step, &is_home);
    if (is_home == at_home) claim(namer, name, &step->name);
  }
}

static HolmStr kept_value_name(const Namer *namer, const char *list,
                               size_t index) {
  return string_in(value_attrs(namer->function->op, list, index), KEPT_NAME);
}

// Gives the names in one list of `tf.entry_function` to those that have none.
static bool name_from_entry(const Namer *namer, const char *list,
                            HolmStr *names, size_t count) {
  const HolmOp *func = namer->function->op;
  const HolmAttr *entry = holm_op_attr(func, TF_ENTRY_FUNCTION);
  if (holm_attr_kind(entry) != HOLM_ATTR_DICT) return true;
  if (holm_attr_kind(holm_dict_get(entry, holm_str(list))) != HOLM_ATTR_STRING)
    return holm_op_error(func, "needs a string '%s' in " TF_ENTRY_FUNCTION,
                         list);
  size_t found = 0;
  for (HolmStr rest = string_in(entry, list); rest.size;) {
    uint64_t index = 0;
    HolmStr name = name_of_tensor(text_take_until(&rest, ','), &index);
    if (!name.size) continue;
    if (found < count && !names[found].data)
      names[found] = take(namer, legal(namer->arena, name), "");
    found++;
  }
  return !found || found == count ||
         holm_op_error(func, "has %zu %s, but " TF_ENTRY_FUNCTION " names %zu",
                       count, list, found);
}

static void name_after_function(const Namer *namer, HolmStr *names,
                                size_t count) {
  HolmStr name = legal(namer->arena,
                       holm_attr_as_str(holm_symbol_name(namer->function->op)));
  for (size_t i = 0; i < count; i++) {
    if (!names[i].data) names[i] = take(namer, name, "");
  }
}

static void name_other_steps(const Namer *namer) {
  for (size_t i = 0; i < namer->function->steps.size; i++) {
    Step *step = &namer->function->steps.data[i];
    if (step->name.data) continue;
    bool is_home = false;
    HolmStr name =
        step->is_kept ? kept_name(namer, step, &is_home) : holm_str("");
    if (!name.size)
      name =
          holm_op_node_name(namer->arena, step->op ? step->op : step->holder);
    step->is_renamed = true;
    step->name = take(namer, legal(namer->arena, name),
                      namer->function->exporter->joint);
  }
}

// A signature has lower-case letters, digits and '_', and a letter first.
static HolmStr signature_name(HolmArena *arena, HolmStr name) {
  char *text = holm_arena_copy(arena, name);
  for (size_t i = 0; i < name.size; i++) {
    if (text[i] >= 'A' && text[i] <= 'Z') {
      text[i] += 'a' - 'A';
    } else if (text[i] == '.' || text[i] == '/' || text[i] == '-') {
      text[i] = '_';
    }
  }
  text += strspn(text, "0123456789_");
  return holm_str(*text ? text : "unknown");
}

static HolmStr retake(const Namer *namer, HolmUniquifier *taken, HolmStr name) {
  return take_from(namer, taken, name, "_", 0);
}

// A kept result may have the name of a node, as nothing refers to it.
static bool *name_kept_results(const Namer *namer, HolmUniquifier *taken) {
  const Function *function = namer->function;
  HolmUniquifier *results =
      holm_uniquifier_create(namer->arena, namer->context);
  bool *is_kept = HOLM_NEW(namer->arena, bool, function->results.size);
  for (size_t i = 0; i < function->results.size; i++) {
    HolmStr name = kept_value_name(namer, "res_attrs", i);
    if (!name.size || holm_uniquifier_has(results, name)) continue;
    is_kept[i] = true;
    function->result_names[i] =
        holm_attr_as_str(holm_uniquifier_take(results, name));
    if (!holm_uniquifier_has(taken, name)) holm_uniquifier_take(taken, name);
  }
  return is_kept;
}

// Those that are not kept change to fit a signature, which may then make them
// clash again.
static void rename_for_library(const Namer *namer) {
  const Function *function = namer->function;
  HolmStr *arguments = function->argument_names;
  HolmStr *results = function->result_names;
  HolmUniquifier *taken = holm_uniquifier_create(namer->arena, namer->context);
  const bool *is_kept_result = name_kept_results(namer, taken);
  for (size_t i = 0; i < function->results.size; i++) {
    if (!is_kept_result[i])
      results[i] =
          retake(namer, taken, signature_name(namer->arena, results[i]));
  }
  for (size_t i = 0; i < namer->num_arguments; i++) {
    if (!holm_str_equal(arguments[i], kept_value_name(namer, "arg_attrs", i)))
      arguments[i] =
          retake(namer, taken, signature_name(namer->arena, arguments[i]));
  }
  for (size_t i = 0; i < function->steps.size; i++) {
    Step *step = &function->steps.data[i];
    if (step->is_renamed) step->name = retake(namer, taken, step->name);
  }
}

static bool name_all(Namer *namer) {
  const Function *function = namer->function;
  HolmStr *arguments = function->argument_names;
  HolmStr *results = function->result_names;
  index_reserve(&namer->claimed, namer->num_arguments + function->steps.size);
  for (size_t i = 0; i < namer->num_arguments; i++)
    claim(namer, kept_value_name(namer, "arg_attrs", i), &arguments[i]);
  claim_for_steps(namer, true);
  claim_for_steps(namer, false);
  if (!name_from_entry(namer, "outputs", results, function->results.size) ||
      !name_from_entry(namer, "inputs", arguments, namer->num_arguments))
    return false;
  name_after_function(namer, arguments, namer->num_arguments);
  name_other_steps(namer);
  name_after_function(namer, results, function->results.size);
  if (function->is_in_library) rename_for_library(namer);
  return true;
}

// Each name is interned, or part of one that is, so none needs the arena.
bool naming_apply(Function *function) {
  const Exporter *exporter = function->exporter;
  HolmArena *arena = holm_arena_create();
  Namer namer = {function,
                 arena,
                 exporter->context,
                 {.arena = arena},
                 holm_uniquifier_create(arena, exporter->context),
                 holm_block_num_args(holm_func_body(function->op))};
  function->argument_names =
      HOLM_NEW(exporter->arena, HolmStr, namer.num_arguments);
  function->result_names =
      HOLM_NEW(exporter->arena, HolmStr, function->results.size);
  bool ok = name_all(&namer);
  holm_arena_destroy(arena);
  for (size_t i = 0; i < function->steps.size; i++) {
    Step *step = &function->steps.data[i];
    *(Step **)holm_table_op(exporter->steps, step->holder) = step;
  }
  return ok;
}
