// Gives the ops that fill tables from assets their paths as constants:
//
//   @f(%path {bound_input = @vocabulary}) {         @f() {
//     InitializeTableFromTextFileV2(%t, %path)  =>    ...(%t,
//     "assets/words.txt")

#include "holm/dialects/func.h"
#include "holm/dialects/tf.h"
#include "holm/sdk/shape.h"
#include "holm/strings.h"
#include "plugins/passes/variables/lib/globals.h"

static bool only_fills_tables(const HolmValue *path) {
  HOLM_FOR_USES (use, path) {
    if (!holm_op_is(holm_use_op(use), "tf.InitializeTableFromTextFileV2"))
      return false;
  }
  return holm_value_is_used(path);
}

static void freeze(HolmArena *arena, Binding binding, HolmStr directory) {
  const char *joint =
      !directory.size || holm_str_ends_with(directory, "/") ? "" : "/";
  const HolmAttr *path = holm_attr_string(
      holm_op_context(binding.func),
      holm_str(holm_arena_format(
          arena, "%.*s%s%.*s", HOLM_STR_ARG(directory), joint,
          HOLM_STR_ARG(
              holm_attr_as_str(holm_op_attr(binding.bound, "filename"))))));
  const HolmAttr *value = holm_attr_dense_strings(
      holm_type_tensor(holm_value_element(binding.argument), HOLM_SHAPE(1)),
      (HolmAttrList){&path, 1, 0});
  HolmValue *constant = holm_tf_const_before(
      holm_block_first(holm_func_body(binding.func)), value);
  holm_value_replace_uses(binding.argument, constant);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  Bindings all = globals_find_bindings(arena, module), frozen = {0};
  for (size_t i = 0; i < all.size; i++) {
    if (!holm_op_is(all.data[i].bound, "tf_saved_model.asset") ||
        !only_fills_tables(all.data[i].argument) ||
        !holm_type_is(holm_value_element(all.data[i].argument),
                      "tf_type.string"))
      continue;
    freeze(arena, all.data[i], holm_pass_string(pass, "saved-model-dir"));
    HOLM_PUSH(arena, &frozen, all.data[i]);
  }
  globals_unbind_unused(arena, module, frozen);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"saved-model-dir", HOLM_OPTION_STRING, "",
     "The directory that the paths of assets start in"}};

HOLM_PASS_PLUGIN(.name = "tf-saved-model-freeze-assets",
                 .summary =
                     "Make constants of the paths that tables are filled from",
                 .anchor = HOLM_MODULE, .needs = "dialect:func dialect:tf",
                 .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
                 .options = HOLM_ROWS(OPTIONS));
