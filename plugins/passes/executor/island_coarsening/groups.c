// Moves groups until none can move.
//
// The order of the moves decides the order of the ops. TensorFlow's moves each
// group one step in a round, so a value with many consumers can take as many
// rounds. That order is followed while the work stays within a multiple of the
// graph's size. Then come a few cascades, in which a group moves as far as it
// can.

#include "plugins/passes/executor/island_coarsening/groups.h"

#include "holm/sdk/indices.h"
#include "holm/sdk/union_find.h"

enum {
  BASE_WORK = 1 << 16,  // Enough to finish any small graph step by step.
  WORK_PER_ITEM = 8,
  MAX_CASCADES = 8,
};

typedef enum Side { CONSUMERS, PRODUCERS } Side;

// An entry in a group's list of neighbours on one side. Entry 0 is the end.
typedef struct Link {
  HolmNodeId node;
  uint32_t next;
} Link;

typedef struct Links {
  uint32_t head;
  uint32_t tail;
} Links;

// Groups that are still joining. Until they are settled, only the partition
// knows the anchor of a node.
typedef struct Grouping {
  HolmNodeGroup *groups;
  HolmUnionFind partition;
} Grouping;

typedef struct Merger {
  const HolmDataflow *graph;
  const HolmMergeClass *classes;
  Grouping grouping;
  Link *links;
  Links *neighbours[2];  // By side and anchor.
  HolmIndices anchors;   // In order. Some may have joined others in this sweep.
  HolmIndices found;     // The result of find_neighbours.
  size_t work;
} Merger;

static Side opposite(Side side) {
  return side == CONSUMERS ? PRODUCERS : CONSUMERS;
}

static Grouping resume(const HolmDataflow *graph, HolmNodeGroup *groups) {
  HolmUnionFind partition =
      holm_union_find_create(graph->arena, (size_t)graph->fetch + 1);
  for (HolmNodeId node = 1; node <= graph->fetch; node++)
    holm_union_find_join(&partition, groups[node].anchor, node);
  return (Grouping){groups, partition};
}

static HolmNodeId find_anchor(Grouping *grouping, HolmNodeId node) {
  return (HolmNodeId)holm_union_find_root(&grouping->partition, node);
}

static void settle_anchors(const HolmDataflow *graph, Grouping *grouping) {
  for (HolmNodeId node = 1; node <= graph->fetch; node++)
    grouping->groups[node].anchor = find_anchor(grouping, node);
}

static void append_links(Link *links, Links *list, Links more) {
  if (!more.head) return;
  *(list->head ? &links[list->tail].next : &list->head) = more.head;
  list->tail = more.tail;
}

static void link_edges(Merger *merger) {
  const HolmDataflow *graph = merger->graph;
  uint32_t count = 0;
  for (HolmNodeId consumer = 1; consumer <= graph->fetch; consumer++) {
    HOLM_FOR_INPUTS(edge, graph, consumer) {
      HolmNodeId ends[] = {
          [CONSUMERS] = consumer, [PRODUCERS] = edge->producer};
      for (Side side = CONSUMERS; side <= PRODUCERS; side++) {
        merger->links[++count].node = ends[side];
        append_links(merger->links,
                     &merger->neighbours[side][ends[opposite(side)]],
                     (Links){count, count});
      }
    }
  }
}

// Returns the groups on one side of `group`, perhaps with repeats, and forgets
// the edges that have come to lie inside it.
static HolmIndices find_neighbours(Merger *merger, HolmNodeId group,
                                   Side side) {
  Links *list = &merger->neighbours[side][group];
  merger->found.size = 0;
  for (uint32_t *slot = &list->head; *slot; merger->work++) {
    Link *link = &merger->links[*slot];
    link->node = find_anchor(&merger->grouping, link->node);
    if (link->node == group) {
      *slot = link->next;
    } else {
      HOLM_PUSH(merger->graph->arena, &merger->found, link->node);
      list->tail = *slot;
      slot = &link->next;
    }
  }
  return merger->found;
}

static HolmNodeId nearest_neighbour(Merger *merger, HolmNodeId group,
                                    Side side) {
  HolmIndices found = find_neighbours(merger, group, side);
  HolmNodeId nearest = found.size ? found.data[0] : HOLM_NO_NODE;
  for (size_t i = 1; i < found.size; i++) {
    if (side == CONSUMERS ? found.data[i] < nearest : found.data[i] > nearest)
      nearest = found.data[i];
  }
  return nearest;
}

static void join_members(Grouping *grouping, HolmNodeId guest,
                         HolmNodeId host) {
  HolmNodeGroup *groups = grouping->groups;
  HolmNodeGroup front = groups[guest < host ? guest : host];
  HolmNodeGroup back = groups[guest < host ? host : guest];
  groups[front.last].next = back.first;
  groups[host].first = front.first;
  groups[host].last = back.last;
  holm_union_find_join(&grouping->partition, host, guest);
}

// Moves `guest` into `host` if their classes allow it.
static bool try_join(Merger *merger, HolmNodeId guest, HolmNodeId host) {
  if (merger->classes[guest] == HOLM_CLASS_ALONE ||
      merger->classes[guest] != merger->classes[host])
    return false;
  join_members(&merger->grouping, guest, host);
  for (Side side = CONSUMERS; side <= PRODUCERS; side++) {
    append_links(merger->links, &merger->neighbours[side][host],
                 merger->neighbours[side][guest]);
  }
  return true;
}

// The anchor that is `rank` places from the end of the graph on `side`.
static HolmNodeId anchor_from(const Merger *merger, Side side, size_t rank) {
  HolmIndices anchors = merger->anchors;
  return anchors.data[side == PRODUCERS ? rank : anchors.size - 1 - rank];
}

// Returns whether the sweep moved any group.
static bool finish_sweep(Merger *merger) {
  HolmIndices *anchors = &merger->anchors;
  size_t before = anchors->size;
  anchors->size = 0;
  for (size_t i = 0; i < before; i++) {
    HolmNodeId node = anchors->data[i];
    if (find_anchor(&merger->grouping, node) == node)
      anchors->data[anchors->size++] = node;
  }
  merger->work += before;
  return anchors->size < before;
}

// Moves each group to its nearest neighbour on `side`.
static bool step(Merger *merger, Side side) {
  for (size_t rank = 0; rank < merger->anchors.size; rank++) {
    HolmNodeId guest = anchor_from(merger, side, rank);
    if (merger->classes[guest] != HOLM_CLASS_ALONE)
      try_join(merger, guest, nearest_neighbour(merger, guest, side));
  }
  return finish_sweep(merger);
}

// Moves each group toward `side` until something blocks it. The sweep goes the
// way that the groups do, so the first host to see a group is its nearest.
static bool cascade(Merger *merger, Side side) {
  bool *is_blocked = HOLM_NEW_BY_NODE(merger->graph, bool);
  for (size_t rank = 0; rank < merger->anchors.size; rank++) {
    HolmNodeId host = anchor_from(merger, opposite(side), rank);
    HolmIndices guests = find_neighbours(merger, host, opposite(side));
    for (size_t i = 0; i < guests.size; i++) {
      HolmNodeId guest = guests.data[i];
      if (!is_blocked[guest] && find_anchor(&merger->grouping, guest) == guest)
        is_blocked[guest] = !try_join(merger, guest, host);
    }
  }
  return finish_sweep(merger);
}

// Sweeps both ways, and returns whether any group moved.
static bool play_round(Merger *merger, bool (*sweep)(Merger *, Side)) {
  bool has_sunk = sweep(merger, CONSUMERS);
  return sweep(merger, PRODUCERS) || has_sunk;
}

HolmNodeGroup *groups_merged(const HolmDataflow *graph,
                             const HolmMergeClass *classes) {
  Merger merger = {
      .graph = graph,
      .classes = classes,
      .grouping = resume(graph, holm_node_groups_apart(graph)),
      .links = HOLM_NEW(graph->arena, Link, graph->edges.size * 2 + 1),
      .neighbours = {HOLM_NEW_BY_NODE(graph, Links),
                     HOLM_NEW_BY_NODE(graph, Links)},
      .anchors = {HOLM_NEW_BY_NODE(graph, HolmNodeId), graph->fetch, 0}};
  for (HolmNodeId node = 1; node <= graph->fetch; node++)
    merger.anchors.data[node - 1] = node;
  link_edges(&merger);

  size_t budget =
      BASE_WORK + WORK_PER_ITEM * (graph->fetch + graph->edges.size);
  bool has_moved = true;
  while (has_moved && merger.work < budget)
    has_moved = play_round(&merger, step);
  for (int i = 0; has_moved && i < MAX_CASCADES; i++)
    has_moved = play_round(&merger, cascade);

  settle_anchors(graph, &merger.grouping);
  return merger.grouping.groups;
}

static bool group_has_effects(const HolmDataflow *graph,
                              const HolmEffects *effects,
                              const HolmNodeGroup *groups, HolmNodeId anchor) {
  HOLM_FOR_MEMBERS(member, groups, anchor) {
    if (holm_dataflow_has_effects(graph, effects, member)) return true;
  }
  return false;
}

static bool can_rise(const HolmDataflow *graph, Grouping *grouping,
                     HolmNodeId guest, HolmNodeId host) {
  HOLM_FOR_MEMBERS(member, grouping->groups, guest) {
    HOLM_FOR_INPUTS(edge, graph, member) {
      HolmNodeId producer = find_anchor(grouping, edge->producer);
      if (producer != guest && producer > host) return false;
    }
  }
  return true;
}

// Lets each of some groups rise to the one before it in its class.
static void pool(const HolmDataflow *graph, const HolmMergeClass *classes,
                 HolmIndices candidates, HolmNodeGroup *groups) {
  holm_indices_sort_by_key(graph->arena, candidates, classes);
  Grouping grouping = resume(graph, groups);
  HolmNodeId host = HOLM_NO_NODE;
  for (size_t i = 0; i < candidates.size; i++) {
    HolmNodeId guest = candidates.data[i];
    if (classes[guest] == HOLM_CLASS_ALONE) continue;
    if (classes[guest] == classes[host] &&
        can_rise(graph, &grouping, guest, host)) {
      join_members(&grouping, guest, host);
    } else {
      host = guest;
    }
  }
  settle_anchors(graph, &grouping);
}

static HolmIndices groups_without_effects(const HolmDataflow *graph,
                                          const HolmEffects *effects,
                                          const HolmNodeGroup *groups) {
  HolmIndices anchors = {0};
  for (HolmNodeId node = 1; node < graph->fetch; node++) {
    if (groups[node].anchor == node &&
        !group_has_effects(graph, effects, groups, node))
      HOLM_PUSH(graph->arena, &anchors, node);
  }
  return anchors;
}

static HolmIndices groups_only_fetched(const HolmDataflow *graph,
                                       const HolmNodeGroup *groups) {
  HolmNodeId *first_consumer = HOLM_NEW_BY_NODE(graph, HolmNodeId);
  for (HolmNodeId node = graph->fetch; node; node--) {
    HOLM_FOR_INPUTS(edge, graph, node) {
      HolmNodeId producer = groups[edge->producer].anchor;
      if (producer != groups[node].anchor) first_consumer[producer] = node;
    }
  }
  HolmIndices anchors = {0};
  for (HolmNodeId node = 1; node < graph->fetch; node++) {
    if (first_consumer[node] == graph->fetch)
      HOLM_PUSH(graph->arena, &anchors, node);
  }
  return anchors;
}

void groups_pool(const HolmDataflow *graph, const HolmMergeClass *classes,
                 const HolmEffects *effects, HolmNodeGroup *groups) {
  pool(graph, classes, groups_only_fetched(graph, groups), groups);
  pool(graph, classes, groups_without_effects(graph, effects, groups), groups);
}

void groups_leave_fetch(const HolmDataflow *graph,
                        const HolmMergeClass *classes, HolmNodeGroup *groups) {
  HolmNodeId fetch = graph->fetch;
  if (groups[fetch].anchor != fetch) return;
  HolmNodeId host = HOLM_NO_NODE;
  HolmNodeId last_island = HOLM_NO_NODE;
  HOLM_FOR_MEMBERS(member, groups, fetch) {
    if (member == fetch) break;
    last_island = member;
    HOLM_FOR_INPUTS(edge, graph, member) {
      HolmNodeId producer = groups[edge->producer].anchor;
      if (producer != fetch && producer > host) host = producer;
    }
  }
  if (classes[host] != classes[fetch]) return;

  groups[last_island].next = HOLM_NO_NODE;
  HOLM_FOR_MEMBERS(member, groups, fetch) groups[member].anchor = host;
  groups[groups[host].last].next = groups[fetch].first;
  groups[host].last = last_island;
  groups[fetch].first = fetch;
}
