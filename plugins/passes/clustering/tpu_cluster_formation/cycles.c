// With one more edge from each member to the next, and from the last to the
// first, a cluster lies in one strongly connected component. It is on a cycle
// if that holds anything else.

#include "plugins/passes/clustering/tpu_cluster_formation/cycles.h"

#include "holm/dialects/tf.h"
#include "holm/sdk/components.h"
#include "holm/sdk/nodes.h"

// The edge to the next member comes after all others.
static uint32_t successor(const void *user, uint32_t at, uint32_t index) {
  const HolmClustering *clustering = user;
  const HolmClusteringNode *node = &clustering->nodes[at];
  uint32_t edge = node->edges_start + index;
  if (edge < node->edges_end) return clustering->edges.data[edge];
  if (edge > node->edges_end) return HOLM_NO_SUCCESSOR;
  return node->next ? node->next : node->leader;
}

// An edge on a cycle from an op to a cluster that comes together after the op's
// own. Each cycle has one.
typedef struct Link {
  uint32_t from;
  uint32_t edge;
} Link;

typedef HOLM_LIST(Link) Links;

static uint32_t last_with(const HolmClustering *clustering, uint32_t at) {
  return clustering->nodes[clustering->nodes[at].leader].last;
}

static Links find_links(const HolmClustering *clustering) {
  HolmDigraph graph = {clustering->size, successor, clustering};
  const uint32_t *component =
      holm_components_find(clustering->arena, graph).of_vertex;
  Links links = {0};
  for (uint32_t at = 0; at < clustering->size; at++) {
    const HolmClusteringNode *node = &clustering->nodes[at];
    for (uint32_t edge = node->edges_start; edge < node->edges_end; edge++) {
      uint32_t target = clustering->edges.data[edge];
      if (component[target] == component[at] &&
          last_with(clustering, target) > last_with(clustering, at))
        HOLM_PUSH(clustering->arena, &links, (Link){at, edge});
    }
  }
  return links;
}

static bool is_for_value(const HolmClustering *clustering, Link link) {
  return link.edge < clustering->nodes[link.from].values_end;
}

static const HolmOp *target_of(const HolmClustering *clustering, Link link) {
  return clustering->nodes[clustering->edges.data[link.edge]].op;
}

static const char *cluster_name(const HolmOp *member) {
  return holm_attr_as_str(holm_op_attr(member, HOLM_TF_REPLICATION_INFO_ATTR))
      .data;
}

static void warn(const HolmClustering *clustering, Link link) {
  const HolmOp *op = clustering->nodes[link.from].op;
  const HolmOp *target = target_of(clustering, link);
  holm_report(holm_op_context(op), HOLM_SEVERITY_WARNING, holm_op_loc(op),
              "'%s' has to run before cluster '%s', although it %s '%s' in "
              "that cluster",
              holm_op_name(op).data, cluster_name(target),
              is_for_value(clustering, link) ? "uses a result of"
                                             : "should follow the effect of",
              holm_op_name(target).data);
}

static bool refuse(const HolmClustering *clustering, Link link) {
  return holm_op_error(clustering->nodes[link.from].op,
                       "depends on cluster '%s', which depends on it; put the "
                       "op in the cluster, or split the cluster",
                       cluster_name(target_of(clustering, link)));
}

bool cycles_exist(const HolmClustering *clustering) {
  return find_links(clustering).size > 0;
}

// TensorFlow's text of a whole graph lists the nodes in any order that their
// edges allow, and has lost the edges.
static bool is_in_imported_graph(const HolmOp *op) {
  const HolmOp *func = holm_op_parent(op);
  return holm_str_is(holm_attr_as_str(holm_symbol_name(func)), "main") &&
         !holm_op_attr(func, HOLM_TF_ENTRY_FUNCTION_ATTR) &&
         holm_op_attr(holm_op_parent(func), "tf.versions");
}

static bool is_conjecture(const HolmClustering *clustering, Link link) {
  const HolmOp *op = clustering->nodes[link.from].op;
  return !holm_node_is_named(op) &&
         (!holm_op_is_defined(op) || is_in_imported_graph(op) ||
          !holm_op_is_defined(target_of(clustering, link)));
}

bool cycles_resolve(HolmClustering *clustering, bool is_strict) {
  Links links = find_links(clustering);
  if (!links.size) return true;
  for (size_t i = 0; i < links.size; i++) {
    if (is_strict || !is_conjecture(clustering, links.data[i]))
      return refuse(clustering, links.data[i]);
  }

  for (size_t i = 0; i < links.size; i++) {
    Link link = links.data[i];
    if (!i || link.from != links.data[i - 1].from) warn(clustering, link);
    // An edge from an op to itself orders nothing.
    if (!is_for_value(clustering, link))
      clustering->edges.data[link.edge] = link.from;
  }
  links = find_links(clustering);
  return !links.size || refuse(clustering, links.data[0]);
}
