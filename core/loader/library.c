// The calls to the dynamic linker.

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/ir/context.h"
#include "core/loader/descriptor.h"
#include "core/support/strings.h"

// A host such as Python's ctypes opens libholm.so with RTLD_LOCAL, which would
// hide the core from the plugins. In an executable this does nothing.
static void share_core(void) {
  Dl_info core;
  if (!dladdr(HOLM_ABI_MARK, &core)) return;
  void *handle = dlopen(core.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  if (handle) dlclose(handle);
}

// A plugin for a newer core calls functions that this one lacks, so it fails to
// load before its descriptor can be read. Its ABI is then found in its bytes.
static bool check_marked_abi(HolmContext *context, const char *library) {
  const HolmSource *file = holm_source_from_file(context, library);
  if (!file) return false;
  HolmStr bytes = holm_source_bytes(file);
  const char *mark =
      memmem(bytes.data, bytes.size, HOLM_ABI_MARK, strlen(HOLM_ABI_MARK));
  if (!mark) return true;
  HolmManifest marked = {
      .library = library,
      .name = holm_path_base(library),
      .abi = (uint32_t)strtoul(mark + strlen(HOLM_ABI_MARK), NULL, 10),
  };
  return holm_manifest_check_abi(context, &marked);
}

static void *open_library(HolmContext *context, const char *library) {
  struct stat status;
  bool exists = stat(library, &status) == 0;
  if (!exists || !S_ISREG(status.st_mode)) {
    holm_file_error(context, library, "cannot load this plugin's library: %s",
                    exists ? "it is not a file" : strerror(errno));
    return NULL;
  }
  share_core();
  void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (handle) return handle;
  const char *cause =
      holm_arena_copy(context->arena, holm_str_or_empty(dlerror()));
  if (check_marked_abi(context, library)) {
    holm_file_error(context, library, "cannot load this plugin's library: %s",
                    cause);
  }
  return NULL;
}

const HolmLoaded *holm_library_load(HolmContext *context, const char *library) {
  // Without a slash, dlopen would search the system's directories.
  library = holm_arena_format(context->arena, "%s%s",
                              strchr(library, '/') ? "" : "./", library);
  void *handle = open_library(context, library);
  if (!handle) return NULL;
  const HolmPlugin *descriptor = dlsym(handle, "holm_plugin");
  if (descriptor) return holm_descriptor_load(context, descriptor, library);
  holm_file_error(context, library,
                  "this is not a Holm plugin: it lacks the entry symbol "
                  "'holm_plugin', which HOLM_PLUGIN defines");
  return NULL;
}
