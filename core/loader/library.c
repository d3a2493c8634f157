// The calls to the dynamic linker.

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/ir/context.h"
#include "core/loader/descriptor.h"
#include "core/loader/manifest.h"
#include "holm/strings.h"

// A host such as Python's ctypes opens libholm.so with RTLD_LOCAL, which would
// hide the core from the plugins. In an executable this does nothing.
static void share_core(void) {
  static atomic_bool is_shared;
  Dl_info core;
  if (is_shared || !dladdr(HOLM_ABI_MARK, &core)) return;
  void *handle = dlopen(core.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  if (handle) dlclose(handle);
  is_shared = true;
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

// dlopen maps segments without a look at the file's size, and dies of SIGBUS on
// one that is not all there. It reports any other damage to the headers itself.
static bool is_cut_short(int file, uint64_t size) {
  ElfW(Ehdr) header;
  if (pread(file, &header, sizeof header, 0) != sizeof header ||
      memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
    return false;
  ElfW(Phdr) batch[16];
  for (size_t i = 0, count = 0; i < header.e_phnum; i++) {
    if (i % HOLM_COUNT(batch) == 0) {
      off_t at = (off_t)(header.e_phoff + i * sizeof *batch);
      ssize_t read = pread(file, batch, sizeof batch, at);
      count = i + (read < 0 ? 0 : (size_t)read / sizeof *batch);
    }
    if (i == count) return true;
    const ElfW(Phdr) *segment = &batch[i % HOLM_COUNT(batch)];
    if (segment->p_type == PT_LOAD &&
        (segment->p_offset > size ||
         segment->p_filesz > size - segment->p_offset))
      return true;
  }
  return false;
}

// Returns why dlopen must not be given this file, or NULL.
static const char *find_fault(const char *library) {
  int file = open(library, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return strerror(errno);
  struct stat status;
  const char *fault = NULL;
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
    fault = "it is not a file";
  } else if (is_cut_short(file, (uint64_t)status.st_size)) {
    fault = "the file is cut short";
  }
  close(file);
  return fault;
}

// dlopen knows a library by the text of its path, so after a change of
// directory a relative one could give the wrong plugin.
static const char *absolute(HolmArena *arena, const char *path) {
  char dir[PATH_MAX];
  return path[0] != '/' && getcwd(dir, sizeof dir)
             ? holm_arena_format(arena, "%s/%s", dir, path)
             : path;
}

static void *open_library(HolmContext *context, const char *library) {
  const char *fault = find_fault(library);
  if (fault) {
    holm_file_error(context, library, "cannot load this plugin's library: %s",
                    fault);
    return NULL;
  }
  share_core();
  void *handle =
      dlopen(absolute(context->arena, library), RTLD_NOW | RTLD_LOCAL);
  if (handle) return handle;
  const char *cause =
      holm_arena_copy(context->arena, holm_str_or_empty(dlerror()));
  if (check_marked_abi(context, library)) {
    holm_file_error(context, library, "cannot load this plugin's library: %s%s",
                    cause,
                    strstr(cause, "undefined symbol: holm_")
                        ? "; was it linked with libholm_sdk.a?"
                        : "");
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
