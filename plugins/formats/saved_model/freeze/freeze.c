// Cuts a model to what its signatures need, and makes constants of its
// variables:
//
//   %h = VarHandleOp "w"                   %w = Const <from the checkpoint>
//   %y = call @f(%x, %h)           =>      %y = call @f(%x, %w)
//   @f(%x, %h) { %x * Read(%h) }           @f(%x, %w) { %x * Identity(%w) }
//
// It lies beside the format, as it also writes the meta graph anew.

#include "holm/dialects/tf_executor.h"
#include "holm/sdk/model_size.h"
#include "holm/sdk/nodes.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/freeze/freezer.h"

Checkpoint *freezer_checkpoint(Freezer *freezer, const HolmOp *user) {
  if (freezer->checkpoint) return freezer->checkpoint;
  HolmStr given = holm_pass_string(freezer->pass, "checkpoint");
  const char *path = given.size
                         ? given.data
                         : model_checkpoint(freezer->arena, &freezer->model);
  if (!path) {
    holm_op_error(
        user, "needs a value, but %s",
        freezer->model.directory
            ? "the model has no variables/variables.index"
            : "no checkpoint is known; give one with checkpoint=PREFIX");
    return NULL;
  }
  return freezer->checkpoint =
             checkpoint_open(freezer->arena, freezer->context, path);
}

HolmValue *freezer_add(Freezer *freezer, const char *name,
                       const HolmOpSpec *spec) {
  return holm_op_result(
      holm_named_graph_add(&freezer->graph,
                           holm_block_last(freezer->graph.body), holm_str(name),
                           spec),
      0);
}

static HolmOpSpec constant_spec(const Freezer *freezer, const HolmAttr *value) {
  HolmNamedAttr entry = holm_named_attr(freezer->context, "value", value);
  HolmOpSpec spec = {.name = HOLM_TF_CONST,
                     .attrs = holm_attr_dict(freezer->context, &entry, 1)};
  HOLM_PUSH(freezer->arena, &spec.result_types, holm_attr_type(value));
  return spec;
}

HolmValue *freezer_add_constant(Freezer *freezer, const char *name,
                                const HolmAttr *value) {
  HolmOpSpec spec = constant_spec(freezer, value);
  return freezer_add(freezer, name, &spec);
}

void freezer_make_constant(const Freezer *freezer, HolmOp *op,
                           const HolmAttr *value) {
  HolmOpSpec spec = constant_spec(freezer, value);
  spec.loc = holm_op_loc(op);
  HolmOp *constant = holm_op_create_before(op, &spec);
  holm_node_bequeath(op, constant);
  holm_op_replace_with(op, constant);
  HolmOp *island = holm_op_parent(constant);
  if (holm_tf_executor_wrapped_op(island))
    holm_value_set_type(holm_op_result(island, 0), holm_attr_type(value));
}

static void cut(Freezer *freezer) {
  HolmValueList outputs = {0};
  HOLM_PUSH_ALL(freezer->arena, &outputs, freezer->outputs);
  if (freezer->initializer)
    HOLM_PUSH(freezer->arena, &outputs, freezer->initializer);
  holm_named_graph_cut(&freezer->graph, freezer->inputs, outputs);
  holm_module_keep_reachable(freezer->arena, freezer->graph.func);
}

static bool run(HolmPass *pass, HolmOp *module) {
  HolmArena *arena = holm_pass_arena(pass);
  if (holm_pass_bool(pass, "note-size") &&
      !holm_op_attr(module, HOLM_EARLIER_SIZE_ATTR))
    holm_op_set_attr(module, HOLM_EARLIER_SIZE_ATTR,
                     holm_attr_string(holm_op_context(module),
                                      holm_str(holm_size_text(arena, module))));
  if (!model_choose(arena, module, holm_pass_string(pass, "tags")))
    return false;
  Freezer freezer = {
      .pass = pass,
      .arena = arena,
      .context = holm_op_context(module),
      .module = module,
      .is_for_directory = holm_pass_bool(pass, "to-directory"),
      .model = model_read(arena, module),
      .known_values = holm_table_create(arena, sizeof(HolmAttr *)),
      .saver = {.arena = arena}};
  HolmOp *entry = holm_module_entry(module);
  if (!entry || !holm_named_graph_read(arena, entry, &freezer.graph))
    return false;
  freezer.restores = restores_find(&freezer.graph, &freezer.model);
  if (!ends_choose(&freezer) || !loading_keep_assets(&freezer)) return false;
  cut(&freezer);
  if (!variables_freeze(&freezer) || !loading_import_tables(&freezer))
    return false;
  loading_add_saver(&freezer);
  loading_describe(&freezer);
  cut(&freezer);
  return true;
}

static const HolmOptionDef OPTIONS[] = {
    {"signature", HOLM_OPTION_LIST, NULL,
     "The signatures to keep: serving_default, or all for a SavedModel"},
    {"outputs", HOLM_OPTION_LIST, NULL,
     "The nodes to keep, in place of a signature"},
    {"checkpoint", HOLM_OPTION_STRING, "",
     "Where the values are, if not in the SavedModel"},
    {"tags", HOLM_OPTION_STRING, "serve",
     "Which of several meta graphs to take"},
    {"note-size", HOLM_OPTION_BOOL, "false",
     "Note the size before, for --report-size"},
    {"to-directory", HOLM_OPTION_BOOL, "false",
     "The result will be a SavedModel; holm-opt sets this for -o DIR/"},
};

static const HolmStatisticDef STATISTICS[] = {
    {"variables-frozen", "Variables that became constants"},
    {"variables-kept", "Variables that stay"},
};

HOLM_PASS_PLUGIN(
        .name = "freeze",
        .summary = "Keep what a model serves, with its variables as constants",
        .anchor = HOLM_MODULE,
        .needs =
            "dialect:func dialect:tf dialect:tf_executor dialect:tf_type "
            "pass:tf-guarantee-all-funcs-one-use",
        .liberties = HOLM_LIBERTY_REWRITES_EFFECTS, .run = run,
        .options = HOLM_ROWS(OPTIONS), .statistics = HOLM_ROWS(STATISTICS));
