#include "plugins/instruments/verify_effects/timeline.h"

#include <stdlib.h>

// Sweeps may look at each node and edge this often, besides a fixed allowance.
enum { MAX_SWEEPS = 16, FREE_STEPS = 1 << 23 };

// A sweep carries one bit for each source.
enum { SOURCES_PER_SWEEP = 64 };

Timeline timeline_create(HolmArena *arena) {
  Timeline timeline = {.arena = arena, .causes = {.arena = arena}};
  HOLM_PUSH(arena, &timeline.nodes,
            (Node){.is_awaited = {true, true}, .must_run = {true, true}});
  HOLM_PUSH(arena, &timeline.edges, (Edge){0});
  timeline_add_graph(&timeline);
  return timeline;
}

uint32_t timeline_add_graph(Timeline *timeline) {
  HOLM_PUSH(timeline->arena, &timeline->running, 0);
  return (uint32_t)timeline->running.size - 1;
}

void timeline_begin_node(Timeline *timeline, uint32_t graph, bool is_awaited) {
  NodeId parent = timeline->current;
  timeline->running.data[graph] = timeline->current =
      (NodeId)timeline->nodes.size;
  HOLM_PUSH(timeline->arena, &timeline->nodes,
            (Node){.parent = parent,
                   .graph = graph,
                   .depth = timeline->nodes.data[parent].depth + 1,
                   .is_awaited = {is_awaited, is_awaited}});
}

void timeline_end_node(Timeline *timeline) {
  const Node *node = &timeline->nodes.data[timeline->current];
  timeline->running.data[node->graph] = 0;
  timeline->current = node->parent;
}

Cause timeline_use(Timeline *timeline, NodeId producer, Cause cause,
                   bool is_partial) {
  NodeId user = timeline->running.data[timeline->nodes.data[producer].graph];
  if (user <= producer) return cause;
  uint32_t *last = &timeline->nodes.data[user].last_edge;
  Cause own = cause_add(&timeline->causes, cause, 0);
  HOLM_PUSH(timeline->arena, &timeline->edges,
            (Edge){producer, own, *last, is_partial});
  *last = (uint32_t)timeline->edges.size - 1;
  // A node of an inner graph may be pruned, whatever it does.
  return user == timeline->current ? own : cause;
}

static bool counts(const Timeline *timeline, View view, const Edge *edge) {
  return view == ALL_EDGES || cause_matters(&timeline->causes, edge->cause);
}

static void find_awaited(Timeline *timeline, View view) {
  Node *nodes = timeline->nodes.data;
  const Edge *edges = timeline->edges.data;
  for (size_t i = timeline->nodes.size - 1; i; i--) {
    if (!nodes[i].is_awaited[view] && !nodes[i].is_reached[view]) continue;
    for (uint32_t id = nodes[i].last_edge; id; id = edges[id].previous) {
      if (!counts(timeline, view, &edges[id])) continue;
      nodes[edges[id].from].is_reached[view] = true;
      nodes[edges[id].from].is_awaited[view] |= !edges[id].is_partial;
    }
  }
  for (size_t i = 1; i < timeline->nodes.size; i++)
    nodes[i].must_run[view] =
        nodes[i].is_awaited[view] && nodes[nodes[i].parent].must_run[view];
}

void timeline_finish(Timeline *timeline) {
  causes_finish(&timeline->causes);
  find_awaited(timeline, ALL_EDGES);
  find_awaited(timeline, NEEDED_EDGES);
}

bool timeline_same_shape(const Timeline *a, const Timeline *b) {
  if (a->nodes.size != b->nodes.size || a->edges.size != b->edges.size)
    return false;
  for (size_t i = 0; i < a->nodes.size; i++) {
    const Node *left = &a->nodes.data[i];
    const Node *right = &b->nodes.data[i];
    if (left->parent != right->parent || left->graph != right->graph ||
        left->last_edge != right->last_edge ||
        left->is_awaited[ALL_EDGES] != right->is_awaited[ALL_EDGES])
      return false;
  }
  for (size_t i = 0; i < a->edges.size; i++) {
    if (a->edges.data[i].from != b->edges.data[i].from ||
        a->edges.data[i].previous != b->edges.data[i].previous ||
        a->edges.data[i].is_partial != b->edges.data[i].is_partial)
      return false;
  }
  return true;
}

// Takes a query to the one graph that can answer it, if there is any.
static void lift(const Timeline *timeline, View view, Query *query) {
  const Node *nodes = timeline->nodes.data;
  Order order = query->is_recorded_first ? IN_SEQUENCE : UNORDERED;
  while (order && nodes[query->first].graph != nodes[query->second].graph) {
    if (nodes[query->first].depth < nodes[query->second].depth) {
      query->second = nodes[query->second].parent;
    } else {
      order = nodes[query->first].is_awaited[view] ? BY_EDGES : UNORDERED;
      query->first = nodes[query->first].parent;
    }
  }
  query->answer = order && query->first != query->second ? UNDECIDED : order;
}

static int compare_sources(const void *a, const void *b) {
  NodeId left = (*(Query *const *)a)->first;
  NodeId right = (*(Query *const *)b)->first;
  return (left > right) - (left < right);
}

// The sources that come before a node, and its own bit if it is one.
typedef struct Reach {
  uint64_t earlier;
  uint64_t own;
} Reach;

// Answers queries, sorted by source, that have few enough sources. Returns the
// number of steps that it took.
static size_t sweep(const Timeline *timeline, View view, Reach *reached,
                    Query **queries, size_t count) {
  NodeId begin = queries[0]->first;
  NodeId end = begin;
  for (size_t i = 0; i < count; i++) {
    if (queries[i]->second >= end) end = queries[i]->second + 1;
  }
  memset(reached + begin, 0, (end - begin) * sizeof *reached);
  uint64_t bit = 1;
  for (size_t i = 0; i < count; i++) {
    bit <<= i && queries[i]->first != queries[i - 1]->first;
    reached[queries[i]->first].own = bit;
  }

  size_t steps = end - begin;
  const Edge *edges = timeline->edges.data;
  for (NodeId node = begin; node < end; node++) {
    for (uint32_t edge = timeline->nodes.data[node].last_edge; edge;
         edge = edges[edge].previous, steps++) {
      if (edges[edge].from < begin || !counts(timeline, view, &edges[edge]))
        continue;
      Reach from = reached[edges[edge].from];
      reached[node].earlier |=
          from.earlier | (edges[edge].is_partial ? 0 : from.own);
    }
  }

  bit = 1;
  for (size_t i = 0; i < count; i++) {
    bit <<= i && queries[i]->first != queries[i - 1]->first;
    queries[i]->answer =
        reached[queries[i]->second].earlier & bit ? BY_EDGES : UNORDERED;
  }
  return steps;
}

void timeline_answer(const Timeline *timeline, View view, HolmArena *arena,
                     Query *queries, size_t count) {
  HOLM_LIST(Query *) open = {0};
  for (size_t i = 0; i < count; i++) {
    lift(timeline, view, &queries[i]);
    if (queries[i].answer == UNDECIDED) HOLM_PUSH(arena, &open, &queries[i]);
  }
  if (!open.size) return;
  qsort(open.data, open.size, sizeof(Query *), compare_sources);

  Reach *reached = HOLM_NEW(arena, Reach, timeline->nodes.size);
  size_t budget =
      MAX_SWEEPS * (timeline->nodes.size + timeline->edges.size) + FREE_STEPS;
  for (size_t begin = 0, steps = 0; begin < open.size && steps < budget;) {
    size_t end = begin + 1;
    for (size_t num_sources = 1; end < open.size; end++) {
      num_sources += open.data[end]->first != open.data[end - 1]->first;
      if (num_sources > SOURCES_PER_SWEEP) break;
    }
    steps += sweep(timeline, view, reached, open.data + begin, end - begin);
    begin = end;
  }
}
