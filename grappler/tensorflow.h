// As much of TensorFlow's C interface for graph optimizers as Holm uses, so
// that it builds without TensorFlow. The structs mirror version 0.0.1.

#ifndef HOLM_GRAPPLER_TENSORFLOW_H_
#define HOLM_GRAPPLER_TENSORFLOW_H_

#include "holm/holm.h"

typedef struct TfStatus TfStatus;

// A graph with its feeds and fetches.
typedef struct TfItem TfItem;

typedef struct TfBuffer {
  const void *data;
  size_t size;
  void (*release)(void *data, size_t size);
} TfBuffer;

// TensorFlow's own optimizers, in the order of their switches.
#define TF_OPTIMIZERS                                                      \
  "disable_model_pruning implementation_selector function_optimization "   \
  "common_subgraph_elimination arithmetic_optimization debug_stripper "    \
  "constant_folding shape_optimization auto_mixed_precision "              \
  "auto_mixed_precision_onednn_bfloat16 auto_mixed_precision_mkl "         \
  "pin_to_host_optimization layout_optimizer remapping loop_optimization " \
  "dependency_optimization auto_parallel memory_optimization "             \
  "scoped_allocator_optimization"

enum { TF_NUM_OPTIMIZERS = 19, TF_SWITCH_OFF = 1 };

typedef struct TfSwitches {
  size_t struct_size;
  void *reserved;
  int32_t of[TF_NUM_OPTIMIZERS];
} TfSwitches;

typedef struct TfOptimizer {
  size_t struct_size;
  void *reserved;
  void *(*create)(void);
  void (*optimize)(void *state, const TfBuffer *graph, const TfItem *item,
                   TfBuffer *result, TfStatus *status);
  void (*destroy)(void *state);
} TfOptimizer;

typedef struct TfRegistration {
  size_t struct_size;
  void *reserved;
  int32_t version[3];
  const char *device_type;
  TfSwitches *switches;
  TfOptimizer *optimizer;
} TfRegistration;

// The functions that Holm calls.
typedef struct TfFunctions {
  void (*measure_preserved)(const TfItem *item, int *count, size_t *size,
                            TfStatus *status);
  void (*list_preserved)(const TfItem *item, char **names, size_t *sizes,
                         int count, void *storage, size_t size,
                         TfStatus *status);
  int (*status_code)(const TfStatus *status);
} TfFunctions;

// Looks for them in every library of the process, as Python keeps those of
// TensorFlow out of the global scope. Returns whether all were found.
bool tf_find_functions(TfFunctions *functions);

// Lists, as strings, the nodes that are fed or fetched or must otherwise stay.
// Returns false after an error.
bool tf_preserved_nodes(const TfFunctions *functions, HolmContext *context,
                        HolmArena *arena, const TfItem *item, TfStatus *status,
                        HolmAttrList *names);

#endif  // HOLM_GRAPPLER_TENSORFLOW_H_
