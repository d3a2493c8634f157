#include "grappler/tensorflow.h"

#include <dlfcn.h>
#include <link.h>

typedef struct Libraries {
  HolmArena *arena;
  HolmNameList paths;  // That of the program is empty.
} Libraries;

static int add_library(struct dl_phdr_info *info, size_t size, void *user) {
  (void)size;
  Libraries *libraries = user;
  HOLM_PUSH(libraries->arena, &libraries->paths,
            holm_arena_copy(libraries->arena, holm_str(info->dlpi_name)));
  return 0;
}

static void *find(HolmNameList paths, const char *name) {
  void *function = NULL;
  for (size_t i = 0; !function && i < paths.size; i++) {
    void *library =
        dlopen(*paths.data[i] ? paths.data[i] : NULL, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) continue;
    function = dlsym(library, name);
    dlclose(library);
  }
  return function;
}

bool tf_find_functions(TfFunctions *functions) {
  Libraries libraries = {.arena = holm_arena_create()};
  dl_iterate_phdr(add_library, &libraries);
  *functions = (TfFunctions){
      .measure_preserved =
          find(libraries.paths, "TF_GetNodesToPreserveListSize"),
      .list_preserved = find(libraries.paths, "TF_GetNodesToPreserveList"),
      .status_code = find(libraries.paths, "TF_GetCode")};
  holm_arena_destroy(libraries.arena);
  return functions->measure_preserved && functions->list_preserved &&
         functions->status_code;
}

bool tf_preserved_nodes(const TfFunctions *functions, HolmContext *context,
                        HolmArena *arena, const TfItem *item, TfStatus *status,
                        HolmAttrList *names) {
  int count = 0;
  size_t size = 0;
  functions->measure_preserved(item, &count, &size, status);
  char **starts = HOLM_NEW(arena, char *, (size_t)count);
  size_t *sizes = HOLM_NEW(arena, size_t, (size_t)count);
  if (!functions->status_code(status)) {
    functions->list_preserved(item, starts, sizes, count,
                              HOLM_NEW(arena, char, size), size, status);
  }
  if (functions->status_code(status)) {
    return holm_error(context, holm_loc_unknown(),
                      "TensorFlow does not tell which nodes must stay");
  }
  for (int i = 0; i < count; i++) {
    HOLM_PUSH(arena, names,
              holm_attr_string(context, (HolmStr){starts[i], sizes[i]}));
  }
  return true;
}
