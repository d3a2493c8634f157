#include "plugins/formats/graphdef/import/graph.h"

#include <stdarg.h>
#include <stdio.h>

#include "holm/dialects/tf.h"
#include "holm/dialects/tf_executor.h"
#include "plugins/formats/graphdef/import/library.h"

enum { MAX_MESSAGE_SIZE = 1024 };

static const struct {
  const char *types;
  Role role;
  const char *op_name;
} SPECIAL_KINDS[] = {
    {"_Arg _DeviceArg ", ROLE_ARG, NULL},
    {"_Retval _DeviceRetval ", ROLE_RETVAL, NULL},
    {"If StatelessIf ", ROLE_BRANCH, HOLM_TF_IF},
    {"Case StatelessCase ", ROLE_BRANCH, HOLM_TF_CASE},
    {"While StatelessWhile ", ROLE_WHILE, HOLM_TF_WHILE},
    {"Switch RefSwitch ", ROLE_ROUTE, HOLM_TF_EXECUTOR_SWITCH},
    {"_SwitchN ", ROLE_ROUTE, HOLM_TF_EXECUTOR_SWITCH_N},
    {"Enter RefEnter ", ROLE_ROUTE, HOLM_TF_EXECUTOR_ENTER},
    {"Exit RefExit ", ROLE_ROUTE, HOLM_TF_EXECUTOR_EXIT},
    {"LoopCond ", ROLE_ROUTE, HOLM_TF_EXECUTOR_LOOP_COND},
    {"ControlTrigger ", ROLE_ROUTE, HOLM_TF_EXECUTOR_CONTROL_TRIGGER},
    {"Merge RefMerge ", ROLE_MERGE, HOLM_TF_EXECUTOR_MERGE},
    {"NextIteration RefNextIteration ", ROLE_NEXT_ITERATION,
     HOLM_TF_EXECUTOR_SINK},
};

static const char *name_of(const Graph *graph) {
  return graph->function ? holm_arena_format(graph->arena, "function '%.*s'",
                                             NAME_ARG(graph->function->name))
                         : "the graph";
}

bool node_error(const Graph *graph, const Node *node, const char *format, ...) {
  char message[MAX_MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  holm_file_error(graph->importer->context, graph->importer->path,
                  "node '%.*s' of %s %s", NAME_ARG(node->name), name_of(graph),
                  message);
  return false;
}

bool graph_error(const Graph *graph, const char *format, ...) {
  char message[MAX_MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  holm_file_error(graph->importer->context, graph->importer->path, "%s %s",
                  name_of(graph), message);
  return false;
}

Node *graph_find(const Graph *graph, HolmStr name) {
  return index_find(&graph->nodes_by_name, name);
}

Node *graph_add_node(Graph *graph, HolmStr name, const char *type,
                     DataType gives) {
  HolmArena *arena = graph->arena;
  Node *node = HOLM_NEW(arena, Node, 1);
  node->name = name;
  node->mold = HOLM_NEW(arena, Mold, 1);
  node->mold->device = holm_str("");
  node->kind = kind_named(graph->importer, holm_str(type));
  node->index = (uint32_t)graph->nodes.size;
  if (gives != DT_INVALID) HOLM_PUSH(arena, &node->mold->gives.dtypes, gives);
  HOLM_PUSH(arena, &graph->nodes, node);
  return node;
}

Kind *kind_named(Importer *importer, HolmStr name) {
  HolmArena *arena = importer->arena;
  Kind *kind = index_find(&importer->kinds, name);
  if (kind) return kind;

  kind = HOLM_NEW(arena, Kind, 1);
  *kind = (Kind){.name = name, .molds = {{.arena = arena}, {.arena = arena}}};
  index_add(&importer->kinds, &kind->name);
  kind->callee = library_find(importer, name);
  kind->type = kind->callee ? &kind->callee->type
                            : registry_find(importer->context, name);
  kind->loc = holm_loc_named(importer->context,
                             text_join(arena, name, ":", holm_str("")),
                             holm_loc_unknown());
  kind->op_name = kind->callee
                      ? HOLM_TF_LEGACY_CALL
                      : text_join(arena, holm_str(TF_PREFIX), "", name).data;
  for (size_t i = 0; i < HOLM_COUNT(SPECIAL_KINDS); i++) {
    if (!text_is_among(name, SPECIAL_KINDS[i].types)) continue;
    kind->role = SPECIAL_KINDS[i].role;
    if (SPECIAL_KINDS[i].op_name) kind->op_name = SPECIAL_KINDS[i].op_name;
  }
  HolmStr op_type = name;
  bool is_functional = kind->role == ROLE_BRANCH || kind->role == ROLE_WHILE;
  kind->op_type = is_functional && text_accept(&op_type, "Stateless")
                      ? registry_find(importer->context, op_type)
                      : kind->type;
  return kind;
}
