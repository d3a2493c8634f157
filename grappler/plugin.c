// libholm_grappler.so, which TensorFlow loads and gives each graph that it is
// about to run. Every graph gets a context of its own, so threads share nothing
// but the flags.

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "grappler/flags.h"
#include "grappler/graph.h"
#include "grappler/report.h"
#include "grappler/tensorflow.h"
#include "holm/strings.h"

#define FLAGS_VARIABLE "HOLM_GRAPPLER_FLAGS"
#define DEVICE_VARIABLE "HOLM_GRAPPLER_DEVICE"
#define DISABLE_VARIABLE "HOLM_GRAPPLER_DISABLE"

// NOLINTNEXTLINE(readability-identifier-naming): TensorFlow names it.
HOLM_API void TF_InitGraph(TfRegistration *registration, TfStatus *status);

// For holm.tensorflow, which must not have the plugin registered twice.
HOLM_API bool holm_grappler_is_registered(void);

// For the same. These flags replace those of the environment.
HOLM_API void holm_grappler_set_flags(const char *flags);

// TensorFlow gives the plugin no state at registration.
static TfFunctions functions;
static atomic_bool is_registered;
static pthread_mutex_t flags_lock = PTHREAD_MUTEX_INITIALIZER;
static char *current_flags;

static char *copy_bytes(HolmStr bytes) {
  char *copy = malloc(bytes.size + 1);
  if (!copy) holm_out_of_memory();
  if (bytes.size) memcpy(copy, bytes.data, bytes.size);
  copy[bytes.size] = '\0';
  return copy;
}

bool holm_grappler_is_registered(void) { return is_registered; }

void holm_grappler_set_flags(const char *flags) {
  pthread_mutex_lock(&flags_lock);
  free(current_flags);
  current_flags = copy_bytes(holm_str(flags));
  pthread_mutex_unlock(&flags_lock);
}

static const char *get_flags(HolmArena *arena) {
  pthread_mutex_lock(&flags_lock);
  const char *flags =
      holm_arena_copy(arena, holm_str_trim(holm_str_or_empty(current_flags)));
  pthread_mutex_unlock(&flags_lock);
  return flags;
}

// Returns bytes for holm_free, or none if the graph is to stay as it is.
static HolmStr transform(HolmStr graph, const TfItem *item, TfStatus *status) {
  HolmArena *arena = holm_arena_create();
  HolmContext *context = holm_context_create();
  Report report = {0};
  holm_context_on_diagnostic(context, report_diagnostic, &report);
  const char *flags = get_flags(arena);
  HolmPipeline *pipeline =
      *flags ? flags_schedule(context, arena, flags) : NULL;
  HolmAttrList preserved = {0};
  HolmStr result = {0};
  bool ok = pipeline &&
            tf_preserved_nodes(&functions, context, arena, item, status,
                               &preserved) &&
            graph_transform(
                arena, holm_source_from_memory(context, "<graph>", graph, 1),
                preserved, pipeline, &result);
  if (!ok && report.has_printed_error) {
    fputs(
        "holm: note: TensorFlow goes on with the graph as it was, and will "
        "with any other that has this error\n",
        stderr);
  }
  holm_arena_destroy(arena);
  holm_context_destroy(context);
  return result;
}

static void release_result(void *data, size_t size) {
  (void)size;
  holm_free(data);
}

static void release_copy(void *data, size_t size) {
  (void)size;
  free(data);
}

static void optimize(void *state, const TfBuffer *input, const TfItem *item,
                     TfBuffer *output, TfStatus *status) {
  (void)state;
  HolmStr graph = {input->data, input->size};
  HolmStr result = functions.list_preserved && graph.size
                       ? transform(graph, item, status)
                       : (HolmStr){0};
  *output = result.data
                ? (TfBuffer){result.data, result.size, release_result}
                : (TfBuffer){copy_bytes(graph), graph.size, release_copy};
}

static void disable_optimizer(TfSwitches *switches, HolmStr name) {
  HolmStr known = holm_str(TF_OPTIMIZERS);
  HolmStr word;
  for (size_t i = 0; holm_str_take_word(&known, &word); i++) {
    if (!holm_str_equal(word, name)) continue;
    switches->of[i] = TF_SWITCH_OFF;
    return;
  }
  fprintf(stderr,
          "holm: error: " DISABLE_VARIABLE
          " names '%.*s', which is none of TensorFlow's optimizers\n",
          HOLM_STR_ARG(name));
}

void TF_InitGraph(TfRegistration *registration, TfStatus *status) {
  (void)status;
  if (!tf_find_functions(&functions)) {
    functions = (TfFunctions){0};
    fputs(
        "holm: error: this TensorFlow cannot tell which nodes must stay, so "
        "its graphs are left as they are\n",
        stderr);
  }
  holm_grappler_set_flags(holm_str_or_empty(getenv(FLAGS_VARIABLE)).data);
  for (HolmStr rest = holm_str_or_empty(getenv(DISABLE_VARIABLE)); rest.size;)
    disable_optimizer(registration->switches, holm_str_take_until(&rest, ','));
  const char *device = getenv(DEVICE_VARIABLE);
  registration->device_type = device && *device ? device : "CPU";
  registration->optimizer->optimize = optimize;
  is_registered = true;
}
