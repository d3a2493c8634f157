// Decides which variables become constants, and reads their values.

#include <stdlib.h>

#include "holm/dialects/func.h"
#include "holm/dialects/tf_executor.h"
#include "holm/pipeline.h"
#include "holm/sdk/nodes.h"
#include "holm/sdk/shape.h"
#include "holm/sdk/tensor.h"
#include "plugins/formats/graphdef/message/names.h"
#include "plugins/formats/saved_model/freeze/freezer.h"
#include "plugins/formats/saved_model/freeze/handles.h"

// The weights that a SavedModel takes into its graph, which protobuf limits to
// 2 GB.
#define MOST_BYTES_IN_GRAPH (UINT64_C(3) << 29)

// A model with more keeps its checkpoint, so what is frozen is stored twice.
// Only the smallest variables are worth that.
#define MOST_BYTES_STORED_TWICE (UINT64_C(1) << 24)

typedef struct Candidate {
  Web *web;
  size_t position;
  uint64_t num_bytes;
  bool is_too_large;
} Candidate;

// A function that takes both kinds of variable ties their fates together, so
// each call first gets a copy of its own.
static bool find_webs(const Freezer *freezer, Webs *webs) {
  *webs = handles_find(freezer->arena, freezer->module);
  bool is_tied = false;
  for (size_t i = 0; i < webs->size; i++)
    is_tied |= webs->data[i]->obstacle && webs->data[i]->variables.size > 1;
  if (!is_tied) return true;
  HolmPipeline *pipeline = holm_pipeline_create(freezer->context);
  bool ok = holm_pipeline_parse(pipeline,
                                holm_str("tf-guarantee-all-funcs-one-use")) &&
            holm_pipeline_run(pipeline, freezer->module);
  holm_pipeline_destroy(pipeline);
  if (ok) *webs = handles_find(freezer->arena, freezer->module);
  return ok;
}

// A function may open a variable of the graph again. Only that one is restored.
static HolmOp *original_of(const Freezer *freezer, const Web *web,
                           HolmOp *variable) {
  if (holm_func_around(variable) == freezer->graph.func) return variable;
  for (size_t i = 0; i < web->variables.size; i++) {
    HolmOp *other = web->variables.data[i];
    if (holm_func_around(other) == freezer->graph.func &&
        holm_str_equal(variable_name(other), variable_name(variable)))
      return other;
  }
  return variable;
}

static Candidate measure(Web *web, size_t position) {
  Candidate candidate = {web, position, 0, false};
  for (size_t i = 0; i < web->variables.size; i++) {
    const HolmType *type = variable_type(web->variables.data[i]);
    HolmTensor tensor;
    if (type && !checkpoint_can_read(type))
      web->obstacle = web->variables.data[i];
    if (type && holm_tensor_describe(holm_type_element(type),
                                     holm_type_shape(type), &tensor))
      candidate.num_bytes += holm_tensor_num_bytes(&tensor);
  }
  return candidate;
}

static int compare_sizes(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  if (a->num_bytes != b->num_bytes) return a->num_bytes < b->num_bytes ? -1 : 1;
  return a->position < b->position ? -1 : 1;
}

static Candidate *choose(const Freezer *freezer, Webs webs) {
  Candidate *candidates = HOLM_NEW(freezer->arena, Candidate, webs.size + 1);
  for (size_t i = 0; i < webs.size; i++)
    candidates[i] = measure(webs.data[i], i);
  if (!freezer->is_for_directory) return candidates;
  uint64_t total = 0;
  for (size_t i = 0; i < webs.size; i++) {
    if (!candidates[i].web->obstacle) total += candidates[i].num_bytes;
  }
  if (total <= MOST_BYTES_IN_GRAPH) return candidates;
  qsort(candidates, webs.size, sizeof *candidates, compare_sizes);
  total = 0;
  for (size_t i = 0; i < webs.size; i++) {
    if (!candidates[i].web->obstacle) total += candidates[i].num_bytes;
    candidates[i].is_too_large = total > MOST_BYTES_STORED_TWICE;
  }
  return candidates;
}

static bool keep(Freezer *freezer, const Candidate *candidate) {
  const Web *web = candidate->web;
  HolmOp *first = web->variables.data[0];
  const char *name =
      holm_attr_text(holm_attr_string(freezer->context, variable_name(first)));
  bool has_own_checkpoint =
      holm_op_attr(freezer->module, META_GRAPH_ATTR) &&
      !holm_op_attr(freezer->module, BARE_META_GRAPH_ATTR);
  if (holm_pass_string(freezer->pass, "checkpoint").size ||
      (!has_own_checkpoint && restores_of(freezer->restores, first)))
    return holm_op_error(
        web->obstacle ? web->obstacle : first,
        "keeps the variable %s from being a constant, and only a SavedModel "
        "with its own checkpoint can hold a variable",
        name);
  for (size_t i = 0; i < web->variables.size; i++) {
    HolmOp *variable = web->variables.data[i];
    if (!restores_of(freezer->restores, variable)) continue;
    HOLM_PUSH(freezer->arena, &freezer->restored, variable);
    if (web->obstacle)
      holm_report(freezer->context, HOLM_SEVERITY_REMARK,
                  holm_op_loc(web->obstacle),
                  "%s stays a variable, as this '%s' may change it",
                  holm_attr_text(holm_attr_string(freezer->context,
                                                  variable_name(variable))),
                  holm_op_name(web->obstacle).data);
  }
  holm_pass_add_statistic(freezer->pass, "variables-kept", web->variables.size);
  return true;
}

static const HolmAttr *value_of(Freezer *freezer, const HolmOp *variable) {
  const HolmAttr **known = holm_table_op(freezer->known_values, variable);
  Checkpoint *checkpoint =
      *known ? NULL : freezer_checkpoint(freezer, variable);
  if (checkpoint)
    *known = variable_read(checkpoint, variable,
                           variable_source(freezer->restores, variable));
  return *known;
}

static bool freeze(Freezer *freezer, const Web *web) {
  HolmAttrList values = {0};
  const HolmType *type = NULL;
  for (size_t i = 0; i < web->variables.size; i++) {
    HolmOp *variable = web->variables.data[i];
    const HolmAttr *value =
        value_of(freezer, original_of(freezer, web, variable));
    if (!value) return false;
    HOLM_PUSH(freezer->arena, &values, value);
    const HolmType *own = holm_attr_type(value);
    if (type && holm_type_element(type) != holm_type_element(own))
      return holm_op_error(variable,
                           "is read where a variable of another type is too");
    type = type ? holm_type_tensor(
                      holm_type_element(own),
                      holm_shape_join(freezer->arena, holm_type_shape(type),
                                      holm_type_shape(own)))
                : own;
  }
  handles_dissolve(freezer->arena, web, type);
  for (size_t i = 0; i < values.size; i++)
    freezer_make_constant(freezer, web->variables.data[i], values.data[i]);
  holm_pass_add_statistic(freezer->pass, "variables-frozen", values.size);
  return true;
}

bool variables_freeze(Freezer *freezer) {
  Webs webs;
  if (!find_webs(freezer, &webs)) return false;
  const Candidate *candidates = choose(freezer, webs);
  for (size_t i = 0; i < webs.size; i++) {
    bool stays = candidates[i].web->obstacle || candidates[i].is_too_large;
    if (!(stays ? keep(freezer, &candidates[i])
                : freeze(freezer, candidates[i].web)))
      return false;
  }
  handles_settle_types(freezer->arena, freezer->module);
  return true;
}
