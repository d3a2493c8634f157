#include "plugins/passes/lite/pin_ops_with_side_effects/reasons.h"

void explain_link(const HolmPass *pass, HolmDescriber *phrases,
                  const HolmEffects *effects, const HolmOp *op,
                  const HolmOp *suspect) {
  const char *name = holm_op_name(op).data;
  if (holm_effects_is_ordered(effects, op)) {
    holm_pass_explain(pass, holm_op_loc(op), "'%s' is pinned: it %s", name,
                      holm_describe_effects(phrases, op));
    return;
  }
  holm_pass_explain(pass, holm_op_loc(op),
                    "'%s' is pinned only by TensorFlow's convention: %s takes "
                    "or gives a handle, or is control flow",
                    name,
                    suspect == op ? "it" : holm_describe_op(phrases, suspect));
}

static void explain_edge(const HolmPass *pass, HolmDescriber *phrases,
                         const HolmOp *source, const HolmOp *target,
                         bool is_needed) {
  const char *conflict = holm_describe_conflict(phrases, source, target);
  holm_pass_explain(
      pass, holm_op_loc(target), "'%s' %s %s, which %s",
      holm_op_name(target).data,
      is_needed ? "is pinned after" : "needs no edge, as others put it after",
      holm_describe_op(phrases, source),
      conflict ? conflict : "is taken to conflict with it");
}

void explain_edges(const HolmPass *pass, HolmDescriber *phrases,
                   const Precedence *precedence, const bool *is_needed) {
  const Vertex *vertices = precedence->vertices.data;
  for (size_t i = 0; i < precedence->vertices.size; i++) {
    for (size_t j = vertices[i].first_edge; j < vertices[i].end_edge; j++) {
      Edge edge = precedence->edges.data[j];
      if (edge.kind == EDGE_EFFECT)
        explain_edge(pass, phrases, vertices[edge.source].op, vertices[i].op,
                     is_needed[j]);
    }
  }
}
