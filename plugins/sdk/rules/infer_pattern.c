// Shape rules that are written as patterns, such as "Bmk,Bkn->Bmn".

#include <ctype.h>

#include "holm/interfaces/infer.h"

enum { NUM_LETTERS = 26, BROADCAST = 'B' };

// What each letter stands for so far.
typedef struct Bindings {
  HolmInference *in;
  uint32_t bound_sizes;
  uint32_t bound_runs;
  int64_t sizes[NUM_LETTERS];
  HolmShape runs[NUM_LETTERS];
} Bindings;

static int64_t size_named(const Bindings *self, char letter) {
  return self->bound_sizes >> (letter - 'a') & 1 ? self->sizes[letter - 'a']
                                                 : HOLM_DYNAMIC;
}

static HolmShape run_named(const Bindings *self, char letter) {
  return self->bound_runs >> (letter - 'A') & 1 ? self->runs[letter - 'A']
                                                : HOLM_UNRANKED;
}

static void bind_size(Bindings *self, char item, int64_t size) {
  if (isdigit(item)) holm_infer_same_size(self->in, size, item - '0');
  if (!islower(item)) return;
  self->sizes[item - 'a'] =
      holm_infer_same_size(self->in, size_named(self, item), size);
  self->bound_sizes |= 1U << (item - 'a');
}

static void bind_run(Bindings *self, char letter, HolmShape run) {
  if (self->bound_runs >> (letter - 'A') & 1) {
    run = (letter == BROADCAST ? holm_infer_broadcast : holm_infer_same_shape)(
        self->in, run_named(self, letter), run);
  }
  self->runs[letter - 'A'] = run;
  self->bound_runs |= 1U << (letter - 'A');
}

static void bind_operand(Bindings *self, size_t operand, HolmStr term) {
  if (holm_str_is(term, "*")) return;
  size_t run = 0;
  while (run < term.size && !isupper(term.data[run])) run++;
  bool has_run = run < term.size;
  size_t rank = term.size - has_run;
  HolmShape shape =
      holm_infer_rank_in(self->in, operand, rank, has_run ? SIZE_MAX : rank);
  for (size_t i = 0; i < term.size; i++) {
    int64_t from_end = (int64_t)i - (int64_t)term.size;
    if (i == run) {
      bind_run(self, term.data[i],
               holm_shape_slice(shape, (int64_t)i,
                                from_end == -1 ? INT64_MAX : from_end + 1));
    } else {
      bind_size(self, term.data[i],
                holm_shape_dim(shape, i < run ? (int64_t)i : from_end));
    }
  }
}

static HolmShape one_size(const Bindings *self, int64_t size) {
  return holm_shape_insert(self->in->arena, HOLM_SCALAR, 0, size);
}

// A negative size in an attribute says that it is unknown.
static HolmShape from_attr(const Bindings *self, HolmStr name) {
  HolmInference *in = self->in;
  const HolmAttr *attr = holm_infer_attr(in, holm_arena_copy(in->arena, name));
  if (holm_attr_kind(attr) != HOLM_ATTR_INTEGER)
    return holm_shape_of_attr(in->arena, attr);
  return one_size(
      self, holm_attr_as_int(attr) < 0 ? HOLM_DYNAMIC : holm_attr_as_int(attr));
}

// Takes one item from the front of a result's term.
static HolmShape take_item(const Bindings *self, HolmStr *term) {
  const char *item = term->data;
  size_t size = *item == '$' || *item == '#' ? 2 : 1;
  if (*item == '{') size = strcspn(item, "}") + 1;
  if (size > term->size) size = term->size;
  *term = (HolmStr){item + size, term->size - size};
  if (*item == '$') return holm_infer_as_shape(self->in, (size_t)item[1] - '0');
  if (*item == '#')
    return one_size(self, holm_infer_scalar(self->in, (size_t)item[1] - '0'));
  if (*item == '{' && size > 2)
    return from_attr(self, (HolmStr){item + 1, size - 2});
  if (*item == '*') return HOLM_UNRANKED;
  if (*item >= 'A' && *item <= 'Z') return run_named(self, *item);
  if (isdigit(*item)) return one_size(self, *item - '0');
  return one_size(self,
                  islower(*item) ? size_named(self, *item) : HOLM_DYNAMIC);
}

static void give_result(Bindings *self, size_t result, HolmStr term) {
  HolmShape shape = term.size ? take_item(self, &term) : HOLM_SCALAR;
  while (term.size)
    shape = holm_shape_concat(self->in->arena, shape, take_item(self, &term));
  holm_infer_result(self->in, result, shape);
}

// Applies each term of a list to one of `count` operands or results.
static void apply_terms(Bindings *self, const char *terms, size_t count,
                        void (*apply)(Bindings *, size_t, HolmStr)) {
  for (size_t i = 0;; i++) {
    HolmStr term = {terms, strcspn(terms, ",+-")};
    char end = terms[term.size];
    for (; end == '+' && i < count; i++) apply(self, i, term);
    if (end != '+' && (i < count || !holm_str_is(term, "*")))
      apply(self, i, term);
    if (end != ',') return;
    terms += term.size + 1;
  }
}

void holm_infer_pattern(HolmInference *in, const char *pattern) {
  Bindings self;
  self.in = in;
  self.bound_sizes = self.bound_runs = 0;
  apply_terms(&self, pattern, in->num_operands, bind_operand);
  const char *results = strstr(pattern, "->");
  if (results) apply_terms(&self, results + 2, in->num_results, give_result);
}
