// An index is a header, and then the fields of each manifest as C strings,
// which are used where they lie. An empty string ends a list.
//
// It is only a cache. The system moves a file's change time at every write, and
// a directory's whenever an entry comes or goes. So the index is current
// exactly if those times are what they were before the manifests were read.

#include "core/loader/index.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/ir/context.h"
#include "core/loader/manifest.h"
#include "core/support/hash.h"
#include "holm/strings.h"

// Part of the checksum, so that an index of another release is ignored.
#define LAYOUT "index 1 of Holm " HOLM_VERSION

typedef struct Header {
  uint64_t checksum;  // Of what follows the header.
  uint64_t stamp;     // Of the directory and its manifests.
} Header;

static uint64_t hash(uint64_t state, const void *data, size_t size) {
  return holm_hash_bytes(state, HOLM_HASH_OPEN_SECRET, (HolmStr){data, size});
}

static uint64_t checksum_of(HolmStr fields) {
  return hash(hash(0, LAYOUT, sizeof LAYOUT), fields.data, fields.size);
}

// Returns 0 if the file cannot be looked at, or `stamp` is 0 already.
static uint64_t add_to_stamp(uint64_t stamp, int dir, const char *name) {
  struct stat file;
  if (!stamp || fstatat(dir, name, &file, 0) != 0) return 0;
  uint64_t facts[] = {file.st_ino, (uint64_t)file.st_size,
                      (uint64_t)file.st_ctim.tv_sec,
                      (uint64_t)file.st_ctim.tv_nsec};
  return hash(stamp, facts, sizeof facts);
}

static uint64_t stamp_of(const char *dir, HolmNameList manifest_paths) {
  int fd = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0) return 0;
  uint64_t stamp = add_to_stamp(hash(0, dir, strlen(dir)), fd, ".");
  for (size_t i = 0; i < manifest_paths.size; i++)
    stamp = add_to_stamp(stamp, fd, holm_path_base(manifest_paths.data[i]));
  close(fd);
  return stamp;
}

// ## Making

typedef HOLM_LIST(char) Bytes;

static void put(HolmArena *arena, Bytes *bytes, const char *field) {
  HOLM_PUSH_ALL(arena, bytes, holm_str(field));
  HOLM_PUSH(arena, bytes, '\0');
}

static void put_list(HolmArena *arena, Bytes *bytes, HolmNameList list) {
  for (size_t i = 0; i < list.size; i++) put(arena, bytes, list.data[i]);
  put(arena, bytes, "");
}

static void put_manifest(HolmArena *arena, Bytes *bytes,
                         const HolmManifest *manifest) {
  put(arena, bytes, manifest->path);
  put(arena, bytes, manifest->library);
  put(arena, bytes, manifest->name);
  put(arena, bytes, manifest->version);
  put(arena, bytes, manifest->summary);
  put(arena, bytes, holm_arena_format(arena, "%u", manifest->format));
  put(arena, bytes, holm_arena_format(arena, "%u", manifest->abi));
  put_list(arena, bytes, manifest->provides);
  put_list(arena, bytes, manifest->needs);
}

// File times move in ticks, and a second change within one leaves no trace.
// Where they have no fraction, a tick may be two seconds.
static void wait_for_next_tick(const char *dir) {
  struct stat status;
  struct timespec rest = {.tv_nsec = 20L * 1000 * 1000};
  if (stat(dir, &status) != 0 || !status.st_ctim.tv_nsec) rest.tv_sec = 2;
  while (nanosleep(&rest, &rest) != 0) continue;
}

bool holm_plugin_index_make(HolmContext *context, const char *dir,
                            HolmStr *index) {
  HolmNameList paths = {0};
  if (!holm_manifest_list(context, dir, &paths)) return false;
  Header header = {.stamp = stamp_of(dir, paths)};
  wait_for_next_tick(dir);

  if (!holm_manifest_list(context, dir, &paths)) return false;
  Bytes bytes = {0};
  while (bytes.size < sizeof header) HOLM_PUSH(context->arena, &bytes, 0);
  for (size_t i = 0; i < paths.size; i++) {
    const HolmManifest *manifest = holm_manifest_read(context, paths.data[i]);
    if (!manifest) return false;
    put_manifest(context->arena, &bytes, manifest);
  }
  *index = (HolmStr){bytes.data, bytes.size};
  header.checksum = checksum_of(holm_str_skip(*index, sizeof header));
  memcpy(bytes.data, &header, sizeof header);
  return true;
}

// ## Reading

// `rest` ends with a null byte, or is empty.
static const char *take(HolmStr *rest) {
  return rest->size ? holm_str_take_until(rest, '\0').data : "";
}

static HolmNameList take_list(HolmArena *arena, HolmStr *rest) {
  HolmNameList list = {0};
  for (const char *name; *(name = take(rest));) HOLM_PUSH(arena, &list, name);
  return list;
}

static HolmManifest take_manifest(HolmArena *arena, HolmStr *rest) {
  HolmManifest manifest = {.path = take(rest)};
  manifest.library = take(rest);
  manifest.name = take(rest);
  manifest.version = take(rest);
  manifest.summary = take(rest);
  manifest.format = (uint32_t)strtoul(take(rest), NULL, 10);
  manifest.abi = (uint32_t)strtoul(take(rest), NULL, 10);
  manifest.provides = take_list(arena, rest);
  manifest.needs = take_list(arena, rest);
  return manifest;
}

static void unmap(void *mapping) {
  const HolmStr *bytes = mapping;
  munmap((void *)bytes->data, bytes->size);
}

// Returns no bytes if the file cannot be mapped.
static HolmStr map_file(HolmArena *arena, const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0) return (HolmStr){0};
  size_t size = (size_t)lseek(fd, 0, SEEK_END);
  void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
  close(fd);
  if (data == MAP_FAILED) return (HolmStr){0};
  HolmStr *mapping = HOLM_NEW(arena, HolmStr, 1);
  *mapping = (HolmStr){data, size};
  holm_arena_defer(arena, unmap, mapping);
  return *mapping;
}

HolmManifests holm_plugin_index_read(HolmContext *context, HolmArena *scratch,
                                     const char *dir) {
  const HolmManifests none = {0};
  HolmStr rest =
      map_file(context->arena,
               holm_arena_format(scratch, "%s" HOLM_PLUGIN_INDEX_SUFFIX, dir));
  Header header;
  if (rest.size <= sizeof header || rest.data[rest.size - 1]) return none;
  memcpy(&header, holm_str_take(&rest, sizeof header).data, sizeof header);
  if (!header.stamp || header.checksum != checksum_of(rest)) return none;

  HolmManifests manifests = {0};
  while (rest.size)
    HOLM_PUSH(scratch, &manifests, take_manifest(context->arena, &rest));
  HolmNameList paths = {0};
  for (size_t i = 0; i < manifests.size; i++)
    HOLM_PUSH(scratch, &paths, manifests.data[i].path);
  return header.stamp == stamp_of(dir, paths) ? manifests : none;
}
