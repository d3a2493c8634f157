// Lengauer and Tarjan's algorithm, in its simple form, without recursion.

#include "core/verify/dominance.h"

#include "holm/rewrite.h"

#include "core/ir/handles.h"

// A block that the entry reaches.
typedef struct Node {
  const HolmBlock *block;
  size_t number;  // In depth-first order.
  size_t next_successor;
  HOLM_LIST(struct Node *) predecessors;
  size_t parent;  // Its number.
  struct Node *semidominator;
  struct Node *dominator;
  struct Node *bucket;  // The first node whose semidominator this is.
  struct Node *next_in_bucket;
  struct Node *ancestor;  // In the forest of nodes that are done.
  struct Node *best;      // Has the least semidominator on the way there.
  size_t first;           // Its subtree of the dominator tree, in pre-order.
  size_t size;
  size_t next_free;
} Node;

typedef HOLM_LIST(Node *) NodeList;

struct HolmDominance {
  HolmArena *arena;
  HolmMap *nodes;  // By block.
  NodeList order;
  NodeList path;  // Scratch for `evaluate`.
};

static Node *add_node(HolmDominance *tree, const HolmBlock *block,
                      size_t parent) {
  Node *node = HOLM_NEW(tree->arena, Node, 1);
  *node = (Node){.block = block,
                 .number = tree->order.size,
                 .parent = parent,
                 .semidominator = node,
                 .best = node,
                 .size = 1};
  holm_map_set(tree->nodes, block, node);
  HOLM_PUSH(tree->arena, &tree->order, node);
  return node;
}

static void search(HolmDominance *tree, const HolmBlock *entry) {
  for (Node *node = add_node(tree, entry, 0); node;) {
    const HolmOp *last = holm_block_last(node->block);
    if (!last || node->next_successor == holm_op_num_successors(last)) {
      node = node->number ? tree->order.data[node->parent] : NULL;
      continue;
    }
    const HolmBlock *block = holm_op_successor(last, node->next_successor++);
    Node *known = holm_map_get(tree->nodes, block);
    Node *successor = known ? known : add_node(tree, block, node->number);
    HOLM_PUSH(tree->arena, &successor->predecessors, node);
    if (!known) node = successor;
  }
}

static size_t semi(const Node *node) { return node->semidominator->number; }

// The node with the least semidominator between `node` and its root in the
// forest. The path is compressed on the way.
static Node *evaluate(HolmDominance *tree, Node *node) {
  for (Node *at = node; at->ancestor && at->ancestor->ancestor;
       at = at->ancestor)
    HOLM_PUSH(tree->arena, &tree->path, at);
  while (tree->path.size) {
    Node *at = HOLM_POP(&tree->path);
    if (semi(at->ancestor->best) < semi(at->best))
      at->best = at->ancestor->best;
    at->ancestor = at->ancestor->ancestor;
  }
  return node->best;
}

static void find_dominators(HolmDominance *tree) {
  for (size_t i = tree->order.size - 1; i > 0; i--) {
    Node *node = tree->order.data[i];
    for (size_t j = 0; j < node->predecessors.size; j++) {
      const Node *best = evaluate(tree, node->predecessors.data[j]);
      if (semi(best) < semi(node)) node->semidominator = best->semidominator;
    }
    node->next_in_bucket = node->semidominator->bucket;
    node->semidominator->bucket = node;

    Node *parent = node->ancestor = tree->order.data[node->parent];
    for (Node *at = parent->bucket; at; at = at->next_in_bucket) {
      Node *best = evaluate(tree, at);
      at->dominator = semi(best) < semi(at) ? best : parent;
    }
    parent->bucket = NULL;
  }
  for (size_t i = 1; i < tree->order.size; i++) {
    Node *node = tree->order.data[i];
    if (node->dominator != node->semidominator)
      node->dominator = node->dominator->dominator;
  }
}

// A node comes after its dominator in depth-first order, so two sweeps do.
static void number_subtrees(HolmDominance *tree) {
  for (size_t i = tree->order.size - 1; i > 0; i--)
    tree->order.data[i]->dominator->size += tree->order.data[i]->size;
  for (size_t i = 0; i < tree->order.size; i++) {
    Node *node = tree->order.data[i];
    if (node->dominator) {
      node->first = node->dominator->next_free;
      node->dominator->next_free += node->size;
    }
    node->next_free = node->first + 1;
  }
}

HolmDominance *holm_dominance_compute(HolmArena *arena,
                                      const HolmRegion *region) {
  HolmDominance *tree = HOLM_NEW(arena, HolmDominance, 1);
  tree->arena = arena;
  tree->nodes = holm_map_create(arena);
  search(tree, holm_region_first(region));
  find_dominators(tree);
  number_subtrees(tree);
  return tree;
}

bool holm_dominates(const HolmDominance *dominance, const HolmBlock *a,
                    const HolmBlock *b) {
  const Node *above = holm_map_get(dominance->nodes, a);
  const Node *below = holm_map_get(dominance->nodes, b);
  return !below || (above && above->first <= below->first &&
                    below->first < above->first + above->size);
}

HolmDominatorTree holm_region_dominator_tree(HolmArena *arena,
                                             const HolmRegion *region) {
  HOLM_CHECK_HANDLE(region);
  NodeList order = holm_dominance_compute(arena, region)->order;
  HolmDominatedBlock *blocks = HOLM_NEW(arena, HolmDominatedBlock, order.size);
  for (size_t i = 0; i < order.size; i++) {
    const Node *node = order.data[i];
    blocks[node->first] = (HolmDominatedBlock){
        (HolmBlock *)node->block,
        node->dominator ? blocks[node->dominator->first].depth + 1 : 0};
  }
  return (HolmDominatorTree){blocks, order.size, order.size};
}
