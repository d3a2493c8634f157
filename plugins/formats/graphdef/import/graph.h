// The nodes of one graph or function, between the file and the IR.

#ifndef HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_GRAPH_H_
#define HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_GRAPH_H_

#include "plugins/formats/graphdef/import/importer.h"

typedef enum Role {
  ROLE_PLAIN,  // An op in an island.
  ROLE_ARG,
  ROLE_RETVAL,
  ROLE_BRANCH,  // If or Case.
  ROLE_WHILE,
  // The others are ops of the executor.
  ROLE_ROUTE,
  ROLE_MERGE,
  ROLE_NEXT_ITERATION,
} Role;

typedef struct ShapeRule ShapeRule;

// What all nodes of one type share.
typedef struct Kind {
  HolmStr name;
  const NodeType *type;     // NULL for a custom op.
  const NodeType *op_type;  // The same, but If for StatelessIf, and so on.
  Function *callee;
  Role role;
  const char *op_name;
  HolmMap *output_ports;        // Each Port by its name, once one is asked for.
  const ShapeRule *shape_rule;  // Once it is asked for.
  HolmLoc loc;
  // The shared molds in the graph, and those in functions, whose types differ.
  Index molds[2];
} Kind;

typedef struct Node Node;
typedef HOLM_LIST(Node *) Nodes;

typedef struct Output {
  Node *node;
  uint32_t index;
} Output;

typedef HOLM_LIST(Output) Outputs;
typedef HOLM_LIST(DataType) DataTypes;

// The data types of a node's inputs or outputs.
typedef struct Row {
  DataTypes dtypes;
  uint32_t *starts;  // Of each port, and after the last.
} Row;

// All that a node says besides its name, its labels and its edges. Most nodes
// say the same as an earlier one, and share its mold, so that this is worked
// out only once. Only a mold that is not shared may change.
typedef struct Mold {
  HolmStr key;
  HolmStr fields;  // Of the Node message, from the first after the inputs on.
  HolmStr device;
  Entries attrs;        // Settled, with the defaults.
  HolmAttrList absent;  // The names of those that are only defaults.
  Row takes;
  Row gives;
  uint64_t cost;    // What each node takes off the budget.
  bool has_labels;  // Those in `fields` and `attrs` may be of another node.
  bool has_origin;
  bool is_colocated;

  // In a function, how edges name the outputs of a node whose type does not
  // tell, and the position of each such name, plus one. That is never shared.
  HolmAttrList output_names;
  HolmMap *output_slots;

  // Of the ops, once one is made. Others differ in name and labels.
  HolmTypeList result_types;
  const HolmAttr *op_attrs;
} Mold;

struct Node {
  HolmStr name;
  HolmStr message;
  Kind *kind;
  Mold *mold;
  Outputs inputs;
  Nodes controls;

  uint32_t index;  // In the graph's list of nodes, as it was read.
  uint32_t id;     // In the order nearest to that which follows the edges.
  bool has_data_users;
  bool has_users;
  bool is_pruned;
  bool
      has_attr_entry;  // Whether a function lists attributes for this argument.
  bool is_retval;      // Whether a result stands for it.
  const HolmStr *control_output;  // Its name as one, or NULL.

  HolmValue *argument;  // If it became one.
  HolmOp *op;  // Its island or executor op, or the source of a back edge.
};

typedef struct Graph {
  Importer *importer;
  HolmArena *arena;          // For what no later graph needs.
  const Function *function;  // NULL for the main graph.
  Nodes nodes;
  Index nodes_by_name;

  Nodes arguments;
  HolmTypeList argument_types;
  Outputs results;
  Nodes retvals;  // The node that takes each result, if there are such.
  Nodes control_results;
} Graph;

// Reports an error about a node, and returns false. The message follows the
// node's name, so start it with a verb.
bool node_error(const Graph *graph, const Node *node, const char *format, ...)
    HOLM_PRINTF(3);

// The same for the graph or function as a whole.
bool graph_error(const Graph *graph, const char *format, ...) HOLM_PRINTF(2);

// The node that has this name, or NULL.
Node *graph_find(const Graph *graph, HolmStr name);

// Adds a node of the named type with one output, or with none for DT_INVALID.
// graph_find does not find it.
Node *graph_add_node(Graph *graph, HolmStr name, const char *type,
                     DataType gives);

// The kind of the nodes whose type has this name.
Kind *kind_named(Importer *importer, HolmStr name);

static inline HolmStr node_attr(const Node *node, const char *name) {
  return entries_get(node->mold->attrs, name);
}

// Whether an edge is cut, so that a loop can be put in order.
static inline bool is_back_edge(const Node *from, const Node *to) {
  return from->kind->role == ROLE_NEXT_ITERATION &&
         to->kind->role == ROLE_MERGE;
}

#endif  // HOLM_PLUGINS_FORMATS_GRAPHDEF_IMPORT_GRAPH_H_
