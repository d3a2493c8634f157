#include "plugins/formats/graphdef/export/draft.h"

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/export/derived.h"
#include "plugins/formats/graphdef/export/values.h"

#define NEVER_WRITTEN \
  "name device " HOLM_OPERAND_SEGMENTS " " HOLM_RESULT_SEGMENTS " "

static void set_type(const Exporter *exporter, Draft *draft, HolmStr name) {
  draft->type_name = name;
  draft->type = registry_find(exporter->context, name);
}

static void add_prefix(const Exporter *exporter, Draft *draft,
                       const char *prefix) {
  set_type(exporter, draft,
           text_join(exporter->arena, holm_str(prefix), "", draft->type_name));
}

static bool is_functional(const HolmOp *op) {
  return holm_op_is(op, HOLM_TF_IF) || holm_op_is(op, HOLM_TF_CASE) ||
         holm_op_is(op, HOLM_TF_WHILE);
}

// Text from release 1 marks no custom op. There, one that has a node's name is
// taken for custom, unless it looks like a slip.
static bool check_custom(const Exporter *exporter, const Step *step,
                         const Draft *draft) {
  const HolmOp *op = step->op;
  if (holm_str_equal(string_in(holm_op_attrs(op), KEPT_CUSTOM),
                     draft->type_name))
    return true;
  const char *similar =
      holm_op_is_defined(op)
          ? NULL
          : holm_tf_similar_op(exporter->arena, exporter->context,
                               holm_op_name(op));
  if (step->is_kept && !similar) return true;
  holm_op_error(
      op, "is not in TensorFlow's registry, so no node can be made of it%s",
      similar
          ? holm_arena_format(exporter->arena, "; did you mean '%s'?", similar)
          : "");
  if (!holm_op_is_defined(op))
    holm_report(exporter->context, HOLM_SEVERITY_NOTE, holm_op_loc(op),
                "a custom op needs a row in " HOLM_TF_SIGNATURE
                ", or the attribute " KEPT_CUSTOM " = \"%.*s\"",
                NAME_ARG(draft->type_name));
  return false;
}

static bool find_type(const Exporter *exporter, const Step *step,
                      Draft *draft) {
  const HolmOp *op = step->op;
  if (holm_op_is(op, HOLM_TF_LEGACY_CALL)) {
    draft->callee = function_named(exporter, holm_op_attr(op, "f"));
    if (!draft->callee)
      return holm_op_error(op, "calls a function that is not in the library");
    draft->type_name = draft->callee->name;
    return true;
  }
  HolmStr name = holm_op_name(op);
  text_take_until(&name, '.');
  set_type(
      exporter, draft,
      holm_op_is(op, HOLM_TF_EXECUTOR_SINK) ? holm_str("NextIteration") : name);
  if (op == step->holder && draft->outputs.size &&
      holm_tf_type_is_ref(draft->outputs.data[0]) &&
      text_is_among(draft->type_name, "Enter Exit Merge NextIteration Switch "))
    add_prefix(exporter, draft, "Ref");
  if (is_functional(op) &&
      holm_attr_is_true(holm_op_attr(op, "is_stateless"))) {
    // The stateless types have the same ports, but only these derive
    // attributes.
    draft->type_name =
        text_join(exporter->arena, holm_str("Stateless"), "", name);
  }
  return draft->type || check_custom(exporter, step, draft);
}

static void add(const Exporter *exporter, Draft *draft, const char *name,
                HolmStr value) {
  entries_add(exporter->arena, &draft->attrs, holm_str(name), value);
}

// An empty island only passes on what it is given.
static bool draft_empty(const Exporter *exporter, const Step *step,
                        Draft *draft) {
  set_type(exporter, draft,
           holm_str(draft->outputs.size ? "IdentityN" : "NoOp"));
  HolmStr types;
  if (!dtypes_value(exporter, step->holder, draft->outputs, &types))
    return false;
  if (draft->outputs.size) add(exporter, draft, "T", types);
  return true;
}

// These come first, so that any other entry replaces them.
static void add_fallbacks(const Exporter *exporter, const Step *step,
                          Draft *draft) {
  for (size_t i = 0; draft->type && i < draft->type->defaults.size; i++) {
    Default fallback = draft->type->defaults.data[i];
    add(exporter, draft, fallback.name, fallback.value);
  }
  if (draft->outputs.size && !holm_op_is(step->op, HOLM_TF_EXECUTOR_SINK))
    add(exporter, draft, OUTPUT_SHAPES,
        shapes_value(exporter->arena, draft->outputs));
  if (holm_op_is(step->op, "tf.XlaHostCompute")) {
    HolmWireWriter nothing = {.arena = exporter->arena};
    holm_wire_put_bytes(&nothing, VALUE_FUNC, holm_str(""));
    add(exporter, draft, "shape_inference_graph", holm_wire_written(&nothing));
  }
}

static void simplify_cast(const Exporter *exporter, Draft *draft) {
  HolmStr from = entries_get(draft->attrs, "SrcT");
  if (!holm_str_equal(from, entries_get(draft->attrs, "DstT"))) return;
  set_type(exporter, draft, holm_str("Identity"));
  add(exporter, draft, "T", from);
  entries_remove(exporter->arena, &draft->attrs, "SrcT");
  entries_remove(exporter->arena, &draft->attrs, "DstT");

  entries_settle(&draft->attrs);
}

static bool is_default(const Draft *draft, const Entry *entry) {
  if (draft->callee && holm_str_is(entry->key, NO_CALL_INFERENCE))
    return !wire_int(entry->value, VALUE_B);
  // A generic callee is written as it was read, with its defaults.
  if (draft->callee) return true;
  for (size_t i = 0; draft->type && i < draft->type->defaults.size; i++) {
    Default fallback = draft->type->defaults.data[i];
    if (holm_str_is(entry->key, fallback.name))
      return holm_str_equal(entry->value, fallback.value);
  }
  return false;
}

void draft_remove_absent(const Step *step, Draft *draft) {
  HolmAttrList absent = holm_attr_items(holm_op_attr(step->op, KEPT_ABSENT));
  for (size_t i = 0; i < absent.size; i++) {
    Entry *entry =
        (Entry *)entries_find(draft->attrs, holm_attr_as_str(absent.data[i]));
    if (entry && entry->value.data && is_default(draft, entry))
      entry->value.data = NULL;
  }
  if (absent.size) entries_settle(&draft->attrs);
}

static bool read_rest(const Exporter *exporter, const Step *step,
                      Draft *draft) {
  const HolmAttr *attr = holm_op_attr(step->op, KEPT_REST);
  if (!attr) return true;
  HolmStr *rest = holm_map_get(exporter->rests, attr);
  if (!rest) {
    rest = HOLM_NEW(exporter->arena, HolmStr, 1);
    if (!kept_message(exporter, step->op, holm_op_attrs(step->op), KEPT_REST,
                      "Node", rest))
      return false;
    holm_map_set(exporter->rests, attr, rest);
  }
  draft->rest = *rest;
  entries_read(exporter->arena, &draft->attrs, *rest, NODE_ATTR);
  return true;
}

// TensorFlow refuses shapes for more outputs or fewer than a pass has left.
static void refresh_shapes(const Exporter *exporter, const Step *step,
                           Draft *draft) {
  size_t count = holm_attr_items(holm_op_attr(step->op, OUTPUT_SHAPES)).size;
  if (count && count != draft->outputs.size && (draft->type || draft->callee))
    add(exporter, draft, OUTPUT_SHAPES,
        shapes_value(exporter->arena, draft->outputs));
}

static bool check_ports(const Step *step, const Draft *draft, Ports ports) {
  for (size_t i = 0; i < ports.size; i++) {
    const char *names[] = {ports.data[i].type_attr, ports.data[i].number_attr,
                           ports.data[i].type_list_attr};
    for (size_t j = 0; j < HOLM_COUNT(names); j++) {
      if (names[j] && !entries_find(draft->attrs, holm_str(names[j])))
        return holm_op_error(
            step->op, "needs the attribute '%s' to be exported", names[j]);
    }
  }
  return true;
}

static Selection selection_for(const Step *step, const Draft *draft) {
  Selection selection = {step->op, OWNER_NODE, NEVER_WRITTEN,
                         .type = draft->type};
  if (draft->callee) selection.skipped = NEVER_WRITTEN "f ";
  if (is_functional(step->op))
    selection.skipped = NEVER_WRITTEN "is_stateless shape_invariant ";
  if (step->is_kept) {
    // The dialect fills this in, though the registry calls it `template`.
    if (holm_op_is(step->op, "tf.StringFormat"))
      selection.skipped = NEVER_WRITTEN "strtemplate ";
    selection.owner = OWNER_KEPT;
    selection.encoding = string_in(holm_op_attrs(step->op), KEPT_ENCODING);
  }
  return selection;
}

bool draft_node(Exporter *exporter, const Step *step, Draft *draft) {
  exporter->scratch.size = 0;
  *draft = (Draft){.attrs = exporter->scratch,
                   .outputs = output_types_of(exporter->arena, step)};
  if (!step->op) return draft_empty(exporter, step, draft);
  if (!find_type(exporter, step, draft)) return false;
  if (!step->is_kept) add_fallbacks(exporter, step, draft);
  if (!export_attrs(exporter, holm_op_attrs(step->op),
                    selection_for(step, draft), &draft->attrs) ||
      !derive_attrs(exporter, step, draft->type, &draft->attrs) ||
      (step->is_kept && !read_rest(exporter, step, draft)))
    return false;
  if (step->is_kept && !derive_flow_attrs(exporter, step, &draft->attrs))
    return false;
  if (step->is_kept) refresh_shapes(exporter, step, draft);
  entries_settle(&draft->attrs);
  exporter->scratch = draft->attrs;
  if (!step->is_kept && holm_op_is(step->op, HOLM_TF_CAST) &&
      holm_op_attr(step->op, "Truncate") ==
          holm_attr_bool(exporter->context, false))
    simplify_cast(exporter, draft);
  return !draft->type || (check_ports(step, draft, draft->type->inputs) &&
                          check_ports(step, draft, draft->type->outputs));
}
