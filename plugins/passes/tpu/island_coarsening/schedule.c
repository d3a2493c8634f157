#include "plugins/passes/tpu/island_coarsening/schedule.h"

#include "holm/sdk/indices.h"

// A leader that waits for another.
typedef struct Waiter {
  Node *leader;
  struct Waiter *next;
} Waiter;

// The progress of a leader.
typedef struct Slot {
  Waiter *waiters;
  uint32_t num_awaited;
  bool is_placed;
} Slot;

typedef struct Scheduler {
  const Graph *graph;
  Slot *slots;           // One for each node.
  HolmIndices ready;     // A heap of where the leaders that can be placed are.
  HolmOpList producers;  // Scratch.
  NodeList order;
} Scheduler;

static Slot *slot_of(const Scheduler *scheduler, const Node *node) {
  return &scheduler->slots[node - scheduler->graph->nodes];
}

static void push_ready(Scheduler *scheduler, const Node *node) {
  const Graph *graph = scheduler->graph;
  holm_indices_heap_push(graph->arena, &scheduler->ready,
                         (uint32_t)(node - graph->nodes));
}

static void place_ready(Scheduler *scheduler) {
  while (scheduler->ready.size) {
    Node *leader = &scheduler->graph
                        ->nodes[holm_indices_heap_pop_least(&scheduler->ready)];
    Slot *slot = slot_of(scheduler, leader);
    slot->is_placed = true;
    HOLM_PUSH(scheduler->graph->arena, &scheduler->order, leader);
    for (const Waiter *waiter = slot->waiters; waiter; waiter = waiter->next) {
      if (!--slot_of(scheduler, waiter->leader)->num_awaited)
        push_ready(scheduler, waiter->leader);
    }
  }
}

// Makes `leader` wait for the producers of `member` that are not yet placed.
static void await_producers(Scheduler *scheduler, Node *leader,
                            const Node *member) {
  const Graph *graph = scheduler->graph;
  scheduler->producers.size = 0;
  holm_op_collect_producers(graph->arena, member->op, &scheduler->producers);
  for (size_t i = 0; i < scheduler->producers.size; i++) {
    Node *producer =
        graph_leader(graph_node(graph, scheduler->producers.data[i]));
    Slot *slot = slot_of(scheduler, producer);
    if (producer == leader || slot->is_placed) continue;
    Waiter *waiter = HOLM_NEW(graph->arena, Waiter, 1);
    *waiter = (Waiter){leader, slot->waiters};
    slot->waiters = waiter;
    slot_of(scheduler, leader)->num_awaited++;
  }
}

static void reach_leader(Scheduler *scheduler, Node *leader) {
  NodeList members =
      leader->cluster ? leader->cluster->members : (NodeList){&leader, 1, 0};
  for (size_t i = 0; i < members.size; i++)
    await_producers(scheduler, leader, members.data[i]);
  if (!slot_of(scheduler, leader)->num_awaited) push_ready(scheduler, leader);
}

// Each leader that is stuck waits for another such, so going back from any of
// them ends in a cycle. Only merging makes cycles, so a cluster is on it.
static Schedule find_cycle(const Scheduler *scheduler, Node *stuck) {
  const Graph *graph = scheduler->graph;
  Node **awaited = HOLM_NEW(graph->arena, Node *, graph->num_nodes);
  for (size_t i = 0; i < graph->num_nodes; i++) {
    const Slot *slot = &scheduler->slots[i];
    if (slot->is_placed) continue;
    for (const Waiter *waiter = slot->waiters; waiter; waiter = waiter->next)
      awaited[waiter->leader - graph->nodes] = &graph->nodes[i];
  }
  for (size_t i = 0; i < graph->num_nodes; i++)
    stuck = awaited[stuck - graph->nodes];
  while (!stuck->cluster) stuck = awaited[stuck - graph->nodes];
  return (Schedule){.cyclic = stuck->cluster,
                    .detour = awaited[stuck - graph->nodes]};
}

Schedule schedule_graph(const Graph *graph) {
  Scheduler scheduler = {
      .graph = graph, .slots = HOLM_NEW(graph->arena, Slot, graph->num_nodes)};
  const Node *fetch = &graph->nodes[graph->num_nodes - 1];
  for (Node *node = graph->nodes; node != fetch; node++) {
    if (node == graph_leader(node)) reach_leader(&scheduler, node);
    place_ready(&scheduler);
  }
  for (Node *node = graph->nodes; node != fetch; node++) {
    if (slot_of(&scheduler, node)->num_awaited)
      return find_cycle(&scheduler, node);
  }
  return (Schedule){.order = scheduler.order};
}
