// The function for a subgraph. An operator at either end of a control edge is
// wrapped in a tfl.control_node.

#include "holm/dialects/func.h"
#include "holm/dialects/tfl.h"
#include "holm/sdk/indices.h"
#include "plugins/formats/tflite/importer.h"
#include "plugins/formats/tflite/signatures.h"

// How many operators share their scratch memory.
enum { BATCH_SIZE = 32 };

// An operator's part in the control edges.
typedef struct Node {
  bool has_edge;
  HolmIndices sources;
  HolmValue *token;
} Node;

typedef struct Builder {
  Importer *importer;
  ImportedGraph *graph;
  HolmOp *function;
  Node *nodes;      // NULL if there is no edge.
  HolmValue *none;  // For all inputs that are left out.
} Builder;

// ## The body

static Node *nodes_of(const Importer *importer, const ImportedGraph *graph) {
  HolmArena *arena = importer->scope.arena;
  ControlEdges edges = importer->model.edges[graph->index];
  if (!edges.size) return NULL;
  Node *nodes =
      HOLM_NEW(arena, Node, record_count(graph->record, SUB_GRAPH_OPERATORS));
  for (size_t i = 0; i < edges.size; i++) {
    ControlEdge edge = edges.data[i];
    nodes[edge.from].has_edge = nodes[edge.to].has_edge = true;
    HOLM_PUSH(arena, &nodes[edge.to].sources, edge.from);
  }
  return nodes;
}

static HolmOp *wrap(const Builder *builder, HolmOp *op, Node *node) {
  const Scope *scope = &builder->importer->scope;
  HolmWrapper wrapper = {
      .name = HOLM_TFL_CONTROL_NODE,
      .terminator = HOLM_TFL_YIELD,
      .loc = holm_op_loc(op),
      .token_type = holm_type_dialect(
          scope->context, holm_str(HOLM_TFL_CONTROL), (HolmAttrList){0}),
      .returns_all = true};
  holm_indices_sort_unique(&node->sources);
  for (size_t i = 0; i < node->sources.size; i++) {
    HolmValue *token = builder->nodes[node->sources.data[i]].token;
    if (token) HOLM_PUSH(scope->arena, &wrapper.operands, token);
  }
  HolmOp *outer = holm_ops_wrap((HolmOpList){&op, 1, 0}, op, &wrapper);
  if (outer) node->token = holm_op_result(outer, holm_op_num_results(op));
  return outer;
}

static HolmLoc operator_loc(const Builder *builder, const Record *record) {
  const Importer *importer = builder->importer;
  Ints outputs = record_ints(record, OPERATOR_OUTPUTS);
  if (!outputs.size) return importer->loc;
  HolmLoc *locs = HOLM_NEW(importer->scope.arena, HolmLoc, outputs.size);
  for (size_t i = 0; i < outputs.size; i++) {
    if (outputs.data[i] != NO_TENSOR)
      locs[i] = import_tensor_loc(
          importer, builder->graph->tensors[outputs.data[i]].record);
  }
  return holm_loc_fused(importer->scope.context, locs, outputs.size, NULL);
}

static bool find_operands(Builder *builder, const Record *record,
                          HolmValueList *operands) {
  Importer *importer = builder->importer;
  const OpDef *def = import_op_def(importer, record);
  Ints inputs = record_ints(record, OPERATOR_INPUTS);
  for (size_t i = 0; i < inputs.size; i++) {
    if (inputs.data[i] == NO_TENSOR && !builder->none)
      builder->none = import_add_no_value(builder->graph, importer->loc);
    HolmValue *value =
        inputs.data[i] == NO_TENSOR
            ? builder->none
            : import_use(importer, builder->graph, inputs.data[i],
                         import_is_narrow_use(def, i));
    if (!value) return false;
    HOLM_PUSH(importer->scope.arena, operands, value);
  }
  return true;
}

static bool add_operator(Builder *builder, size_t index, const Record *record) {
  HolmValueList operands = {0};
  if (!find_operands(builder, record, &operands)) return false;
  HolmLoc loc = operator_loc(builder, record);
  locations_find(&builder->importer->locations, builder->graph->record, record,
                 &loc);
  HolmOp *op =
      import_operator(builder->importer, builder->graph, index, operands, loc);
  if (op && builder->nodes && builder->nodes[index].has_edge)
    op = wrap(builder, op, &builder->nodes[index]);
  Ints outputs = record_ints(record, OPERATOR_OUTPUTS);
  for (size_t i = 0; op && i < outputs.size; i++) {
    if (outputs.data[i] != NO_TENSOR &&
        !import_define(builder->importer, builder->graph, outputs.data[i],
                       holm_op_result(op, i)))
      return false;
  }
  return op != NULL;
}

// Nothing that is allocated for an operator is needed once its op is made.
static bool add_batch(Builder *builder, size_t first) {
  Scope *scope = &builder->importer->scope;
  Records operators =
      record_children(builder->graph->record, SUB_GRAPH_OPERATORS);
  HolmArena *lasting = scope->arena;
  scope->arena = holm_arena_create();
  bool ok = true;
  for (size_t i = first; ok && i < first + BATCH_SIZE && i < operators.size;
       i++)
    ok = builder->graph->is_pruned[i] ||
         add_operator(builder, i, operators.data[i]);
  holm_arena_destroy(scope->arena);
  scope->arena = lasting;
  return ok;
}

static bool build_body(Builder *builder) {
  Importer *importer = builder->importer;
  ImportedGraph *graph = builder->graph;
  graph->body = holm_region_add_block(holm_op_region(builder->function, 0));
  for (size_t i = 0; i < graph->inputs.size; i++) {
    HolmValue *argument =
        holm_block_add_arg(graph->body, holm_type_inputs(graph->type).data[i],
                           holm_op_loc(builder->function));
    if (!import_define(importer, graph, graph->inputs.data[i], argument))
      return false;
  }
  for (size_t i = 0; i < record_count(graph->record, SUB_GRAPH_OPERATORS);
       i += BATCH_SIZE) {
    if (!add_batch(builder, i)) return false;
  }
  HolmOpSpec spec = {.name = HOLM_FUNC_RETURN, .loc = importer->loc};
  for (size_t i = 0; i < graph->outputs.size; i++) {
    HolmValue *value =
        import_use(importer, graph, graph->outputs.data[i], true);
    if (!value) return false;
    HOLM_PUSH(importer->scope.arena, &spec.operands, value);
  }
  return holm_block_add_op(graph->body, &spec) != NULL;
}

// ## The attributes

// The names of some tensors with commas between them, or NULL if none has one.
static const HolmAttr *joined_names(const Builder *builder, Ints indices) {
  const Scope *scope = &builder->importer->scope;
  HOLM_LIST(char) text = {0};
  for (size_t i = 0; i < indices.size; i++) {
    if (i) HOLM_PUSH(scope->arena, &text, ',');
    HOLM_PUSH_ALL(scope->arena, &text,
                  record_bytes(builder->graph->tensors[indices.data[i]].record,
                               TENSOR_NAME));
  }
  bool has_name = indices.size && text.size >= indices.size;
  return has_name
             ? holm_attr_string(scope->context, (HolmStr){text.data, text.size})
             : NULL;
}

// Sets "arg_attrs" or "res_attrs", unless all would be empty. `paths` becomes
// the list of their dictionaries.
static void set_port_attrs(const Builder *builder, Name name,
                           HolmAttrList paths, bool are_arguments) {
  const Importer *importer = builder->importer;
  const ImportedGraph *graph = builder->graph;
  bool has_any = false;
  for (size_t i = 0; i < paths.size; i++) {
    Entries entries = {.context = importer->scope.context};
    entries_add(&entries, INDEX_PATH, paths.data[i]);
    if (are_arguments) {
      entries_add(&entries, KEPT_TENSOR,
                  import_kept_tensor(importer, graph, graph->inputs.data[i],
                                     builder->function,
                                     holm_block_arg(graph->body, i)));
    }
    has_any |= entries.size > 0;
    paths.data[i] = entries_finish(&entries);
  }
  if (has_any)
    holm_op_set_attr(builder->function, name,
                     holm_attr_array(importer->scope.context, paths));
}

static void set_interface(const Builder *builder) {
  const Importer *importer = builder->importer;
  const ImportedGraph *graph = builder->graph;
  const Scope *scope = &importer->scope;
  Entries names = {.context = scope->context};
  if (graph->is_entry) {
    entries_add(&names, "inputs", joined_names(builder, graph->inputs));
    entries_add(&names, "outputs", joined_names(builder, graph->outputs));
  }
  if (names.size)
    holm_op_set_attr(builder->function, ENTRY_FUNCTION, entries_finish(&names));

  const Record *signature = names.size ? graph->signature : NULL;
  bool has_rest = false;
  set_port_attrs(
      builder, "arg_attrs",
      signature_paths(scope, record_children(signature, SIGNATURE_DEF_INPUTS),
                      graph->inputs, &has_rest),
      true);
  set_port_attrs(builder, "res_attrs",
                 signature_paths(scope,
                                 record_children(has_rest ? NULL : signature,
                                                 SIGNATURE_DEF_OUTPUTS),
                                 graph->outputs, &has_rest),
                 false);
  const HolmAttr *key = holm_attr_string(
      scope->context, record_bytes(signature, SIGNATURE_DEF_SIGNATURE_KEY));
  if (signature && !has_rest) {
    holm_op_set_attr(
        builder->function, EXPORTED_NAMES,
        holm_attr_array(scope->context, (HolmAttrList){&key, 1, 0}));
  } else if (signature && !importer->options->is_lossless) {
    holm_report(scope->context, HOLM_SEVERITY_WARNING, importer->loc,
                "the signature %s is left out, as it names tensors that the "
                "function neither takes nor gives",
                holm_attr_text(key));
  }
}

// The tensors without a value are intermediates, scales of blocks, or unused.
static void keep_subgraph(const Builder *builder) {
  const ImportedGraph *graph = builder->graph;
  const Scope *scope = &builder->importer->scope;
  HolmAttrList others = {0};
  for (int32_t i = 0; i < record_int(graph->record, SUB_GRAPH_TENSORS); i++) {
    if (!graph->tensors[i].value)
      HOLM_PUSH(scope->arena, &others,
                import_kept_tensor(builder->importer, graph, i, NULL, NULL));
  }
  Entries entries = {.context = scope->context};
  entries_add_int(&entries, KEY_INDEX, (int64_t)graph->index);
  kept_add_differences(
      scope, &entries, graph->record, NULL,
      ~(1U << SUB_GRAPH_NAME | 1U << SUB_GRAPH_DEBUG_METADATA_INDEX));
  if (others.size)
    entries_add(&entries, "tensors", holm_attr_array(scope->context, others));
  holm_op_set_attr(builder->function, KEPT_SUBGRAPH, entries_finish(&entries));
}

HolmOp *import_function(Importer *importer, ImportedGraph *graph,
                        HolmBlock *block) {
  const HolmAttr *name = importer->scope.names.data[graph->index];
  HolmLoc loc = holm_loc_named(importer->scope.context, holm_attr_as_str(name),
                               importer->loc);
  Builder builder = {
      .importer = importer,
      .graph = graph,
      .function = holm_func_add(block, loc, name, graph->type,
                                graph->is_public ? NULL : "private"),
      .nodes = nodes_of(importer, graph)};
  if (!builder.function || !build_body(&builder)) return NULL;
  set_interface(&builder);
  if (importer->options->is_lossless) keep_subgraph(&builder);
  return builder.function;
}
