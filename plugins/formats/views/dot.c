// Boxes become subgraphs called cluster_ID, and other shapes nodes called nID.
// Names from the model appear only in labels.

#include "plugins/formats/views/dot.h"

#include "plugins/formats/views/labels.h"

enum {
  DEEPEST_INDENT = 16,
  MOST_IN_A_ROW = 2,
  MOST_DEVICES_IN_LEGEND = 32,
  DEVICES_IN_A_ROW = 2
};

// Beyond this, Graphviz is told to settle for a rougher layout.
enum { MOST_POLISHED_EDGES = 300 };

typedef struct Style {
  const char *meaning;  // For the legend. NULL if it needs no words.
  const char *line;
  const char *fill;  // Unless it is on a device.
  const char *attributes;
} Style;

static const Style SHAPE_STYLES[NUM_SHAPE_KINDS] = {
    [SHAPE_OP] = {NULL, "#59636e", "#ffffff", ""},
    [SHAPE_WRAPPED_OP] = {"island of one op", "#1a7f64", "#ffffff",
                          " penwidth=2"},
    [SHAPE_TERMINATOR] = {NULL, "#9aa3ad", "#eef1f4", " style=filled"},
    [SHAPE_VALUE] = {NULL, "#9aa3ad", "#eef1f4", " shape=ellipse margin=0.01"},
    [SHAPE_SUMMARY] = {NULL, "#59636e", "#ffffff",
                       " shape=box3d style=filled margin=0.2"},
    [SHAPE_BOX] = {NULL, "#9aa3ad", "#ffffff", " penwidth=1"},
    [SHAPE_FUNCTION] = {"function", "#59636e", "#fafbfc", " penwidth=1"},
    [SHAPE_ISLAND] = {"island", "#1a7f64", "#eff9f5", " penwidth=2"},
    [SHAPE_CLUSTER] = {"cluster", "#b4690e", "#fff9ee", " penwidth=2"},
    [SHAPE_LOOP] = {"loop", "#7347c2", "#f6f2fd", " penwidth=2"},
    [SHAPE_PART] = {NULL, "#c3c9d0", "#ffffff", " penwidth=1"},
};

// In place of a fill, an edge has the stroke that the legend shows for it.
static const Style EDGE_STYLES[NUM_EDGE_KINDS] = {
    [EDGE_DATA] = {"data", "#47505b", "——→", ""},
    [EDGE_CONTROL] = {"control", "#cf222e", "– – →",
                      " style=dashed arrowhead=empty"},
    [EDGE_NEXT_ITERATION] = {"next iteration", "#7347c2", "· · · →",
                             " style=dotted penwidth=1.6 dir=back"},
    [EDGE_BRANCH] = {"branch", "#0969da", "━━→", " penwidth=2.2"},
};

// A hue, a saturation and a value. After the chosen hues, steps of the golden
// ratio keep any number of others apart.
static void add_device_colour(HolmTextBuffer *dot, const Device *device,
                              bool is_pale) {
  enum { HUE_STEP = 618, NUM_HUES = 1000 };
  static const size_t HUES[] = {580, 115, 920, 330, 740, 30, 490, 190};
  size_t hue = device->index < HOLM_COUNT(HUES)
                   ? HUES[device->index]
                   : device->index * HUE_STEP % NUM_HUES;
  holm_text_add_format(dot, "0.%03zu %s 1.0", hue, is_pale ? "0.06" : "0.28");
}

// ## Shapes

static void add_indent(HolmTextBuffer *dot, size_t depth) {
  for (size_t i = 0; i < depth && i < DEEPEST_INDENT; i++)
    holm_text_add(dot, "  ");
}

static void add_attributes(HolmTextBuffer *dot, const Shape *shape) {
  const Style *style = &SHAPE_STYLES[shape->kind];
  holm_text_add(dot, "[label=<");
  label_add_shape(dot, shape);
  holm_text_add_format(dot, "> color=\"%s\" fillcolor=\"", style->line);
  if (shape->device) {
    add_device_colour(dot, shape->device, shape_is_box(shape));
  } else {
    holm_text_add(dot, style->fill);
  }
  holm_text_add_format(dot, "\"%s]\n", style->attributes);
}

static void start_shape(HolmTextBuffer *dot, const Shape *shape, size_t depth) {
  add_indent(dot, depth);
  if (shape_is_box(shape)) {
    holm_text_add_format(dot, "subgraph cluster_%zu {\n", shape->id);
    add_indent(dot, depth + 1);
    holm_text_add(dot, "graph ");
  } else {
    holm_text_add_format(dot, "n%zu ", shape->id);
  }
  add_attributes(dot, shape);
}

static void end_shape(HolmTextBuffer *dot, const Shape *shape, size_t depth) {
  if (!shape_is_box(shape)) return;
  if (!shape->first_child) {
    // Graphviz leaves out a box without a node.
    add_indent(dot, depth + 1);
    holm_text_add_format(dot, "n%zu [shape=point style=invis]\n", shape->id);
  }
  add_indent(dot, depth);
  holm_text_add(dot, "}\n");
}

static void add_shapes(HolmTextBuffer *dot, const Shape *page) {
  size_t depth = 1;
  for (const Shape *shape = page->first_child; shape;) {
    start_shape(dot, shape, depth);
    if (shape->first_child) {
      shape = shape->first_child;
      depth++;
      continue;
    }
    end_shape(dot, shape, depth);
    while (!shape->next && shape->parent != page) {
      shape = shape->parent;
      end_shape(dot, shape, --depth);
    }
    shape = shape->next;
  }
}

// ## Edges

// An edge can only join nodes. One that belongs to a box is aimed at the first
// or the last node in it, and cut off at the border.
typedef struct Anchors {
  size_t first;
  size_t last;
} Anchors;

static const Anchors *find_anchors(HolmArena *arena, const Scene *scene) {
  Anchors *anchors = HOLM_NEW(arena, Anchors, scene->shapes.size);
  for (size_t id = scene->shapes.size; id-- > 0;) {
    const Shape *shape = scene->shapes.data[id];
    anchors[id] = shape->first_child
                      ? (Anchors){anchors[shape->first_child->id].first,
                                  anchors[shape->last_child->id].last}
                      : (Anchors){id, id};
  }
  return anchors;
}

static void add_edge(HolmTextBuffer *dot, const Edge *edge,
                     const Anchors *anchors) {
  // An edge that leads back up is laid out as if it led down, which keeps the
  // start of a loop at the top.
  bool is_back = edge->kind == EDGE_NEXT_ITERATION;
  const Shape *tail = is_back ? edge->to : edge->from;
  const Shape *head = is_back ? edge->from : edge->to;
  const Style *style = &EDGE_STYLES[edge->kind];
  holm_text_add_format(
      dot, "  n%zu -> n%zu [color=\"%s\"%s", anchors[tail->id].last,
      is_back ? anchors[head->id].last : anchors[head->id].first, style->line,
      style->attributes);
  if (shape_is_box(tail))
    holm_text_add_format(dot, " ltail=cluster_%zu", tail->id);
  if (shape_is_box(head))
    holm_text_add_format(dot, " lhead=cluster_%zu", head->id);
  if (edge->result) {
    holm_text_add_format(dot, " %slabel=\"#%zu\"", is_back ? "head" : "tail",
                         holm_value_index(edge->result));
  }
  holm_text_add(dot, "]\n");
}

// ## The legend

// Each row is a table of its own, so that its cells need not line up.
#define ROW_START \
  "    <TR><TD><TABLE BORDER=\"0\" CELLSPACING=\"3\" CELLPADDING=\"3\"><TR>\n"
#define ROW_END "    </TR></TABLE></TD></TR>\n"

static void add_edge_legend(HolmTextBuffer *dot, const Scene *scene) {
  bool is_used[NUM_EDGE_KINDS] = {[EDGE_DATA] = true};
  for (size_t i = 0; i < scene->edges.size; i++)
    is_used[scene->edges.data[i].kind] = true;
  for (size_t kind = 0; kind < NUM_EDGE_KINDS; kind++) {
    const Style *style = &EDGE_STYLES[kind];
    if (!is_used[kind]) continue;
    holm_text_add_format(dot,
                         "      <TD><FONT COLOR=\"%s\">%s %s</FONT></TD>\n",
                         style->line, style->fill, style->meaning);
  }
}

static void add_shape_legend(HolmTextBuffer *dot, const Scene *scene) {
  bool is_used[NUM_SHAPE_KINDS] = {false};
  for (size_t i = 0; i < scene->shapes.size; i++)
    is_used[scene->shapes.data[i]->kind] = true;
  for (size_t kind = 0, count = 0; kind < NUM_SHAPE_KINDS; kind++) {
    const Style *style = &SHAPE_STYLES[kind];
    if (!is_used[kind] || !style->meaning) continue;
    if (!count++) holm_text_add(dot, ROW_END ROW_START);
    holm_text_add_format(dot,
                         "      <TD BORDER=\"%d\" COLOR=\"%s\" BGCOLOR=\"%s\">"
                         "%s</TD>\n",
                         kind == SHAPE_FUNCTION ? 1 : 2, style->line,
                         style->fill, style->meaning);
  }
}

static void add_device_legend(HolmTextBuffer *dot, const Scene *scene) {
  size_t count = scene->devices.size;
  for (size_t i = 0; i < count && i < MOST_DEVICES_IN_LEGEND; i++) {
    if (i % DEVICES_IN_A_ROW == 0) holm_text_add(dot, ROW_END ROW_START);
    holm_text_add(dot, "      <TD BGCOLOR=\"");
    add_device_colour(dot, scene->devices.data[i], false);
    holm_text_add(dot, "\">");
    label_add_name(dot, scene->devices.data[i]->name);
    holm_text_add(dot, "</TD>\n");
  }
  if (count > MOST_DEVICES_IN_LEGEND) {
    holm_text_add_format(dot, "      <TD>and %zu more devices</TD>\n",
                         count - MOST_DEVICES_IN_LEGEND);
  }
}

// It is the label of the page. Boxes would inherit it if it came before them.
static void add_legend(HolmTextBuffer *dot, const Scene *scene) {
  holm_text_add(
      dot,
      "  graph [labelloc=b fontsize=10 label=<"
      "<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"0\">\n" ROW_START);
  add_edge_legend(dot, scene);
  add_shape_legend(dot, scene);
  add_device_legend(dot, scene);
  holm_text_add(dot, ROW_END "  </TABLE>>]\n");
}

static bool has_many_children(const Shape *box) {
  size_t count = 0;
  for (const Shape *child = box->first_child; child; child = child->next)
    count++;
  return count > MOST_IN_A_ROW;
}

HolmStr dot_of_scene(HolmArena *arena, const Scene *scene) {
  HolmTextBuffer dot = {.arena = arena};
  holm_text_add(
      &dot,
      "digraph module {\n"
      "  graph [compound=true nodesep=0.2 ranksep=0.3 pad=0.15 "
      "labeljust=l style=\"rounded,filled\"]\n"
      "  graph [fontname=Helvetica fontsize=11 fontcolor=\"#1f2328\"]\n"
      "  node [fontname=Helvetica fontsize=11 fontcolor=\"#1f2328\"]\n"
      "  node [shape=box style=\"rounded,filled\" height=0.3 "
      "margin=\"0.1,0.04\"]\n"
      "  edge [fontname=Helvetica fontsize=8 arrowsize=0.7]\n");
  // Functions share no edges, and would otherwise stand in one endless row.
  if (has_many_children(scene->shapes.data[0]))
    holm_text_add(&dot, "  graph [pack=16 packmode=array_tl]\n");
  if (scene->edges.size > MOST_POLISHED_EDGES)
    holm_text_add(&dot, "  graph [nslimit=4 mclimit=0.5]\n");
  add_shapes(&dot, scene->shapes.data[0]);
  const Anchors *anchors = find_anchors(arena, scene);
  for (size_t i = 0; i < scene->edges.size; i++)
    add_edge(&dot, &scene->edges.data[i], anchors);
  add_legend(&dot, scene);
  holm_text_add(&dot, "}\n");
  return holm_text_view(&dot);
}
