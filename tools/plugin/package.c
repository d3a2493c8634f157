#include "tools/plugin/package.h"

#include <sha2.h>

#include "holm/strings.h"
#include "tools/plugin/tarball.h"

#define INDEX_NAME "PACKAGE"

enum { PACKAGE_VERSION = 1 };
enum { INDEX, MANIFEST, LIBRARY, NUM_MEMBERS };

static const char *sha256(HolmArena *arena, HolmStr bytes) {
  return SHA256Data((const uint8_t *)bytes.data, bytes.size,
                    HOLM_NEW(arena, char, SHA256_DIGEST_STRING_LENGTH));
}

static const char *library_name(HolmArena *arena,
                                const HolmManifest *manifest) {
  return holm_arena_format(arena, "%s.so", manifest->name);
}

static const char *manifest_name(HolmArena *arena,
                                 const HolmManifest *manifest) {
  return holm_arena_format(arena, "%s" HOLM_MANIFEST_SUFFIX, manifest->name);
}

HolmStr package_build(HolmArena *arena, const HolmManifest *manifest,
                      HolmStr library) {
  HolmManifest renamed = *manifest;
  renamed.library = library_name(arena, manifest);
  HolmStr text = holm_str(holm_manifest_text(arena, &renamed));
  const char *index = holm_arena_format(
      arena, "package = %d\nmanifest-sha256 = %s\nlibrary-sha256 = %s\n",
      PACKAGE_VERSION, sha256(arena, text), sha256(arena, library));
  Member members[NUM_MEMBERS] = {
      [INDEX] = {INDEX_NAME, holm_str(index)},
      [MANIFEST] = {manifest_name(arena, manifest), text},
      [LIBRARY] = {renamed.library, library},
  };
  return tarball_build(arena, members, NUM_MEMBERS);
}

static size_t role_of(const char *name) {
  if (strcmp(name, INDEX_NAME) == 0) return INDEX;
  if (strchr(name, '/')) return NUM_MEMBERS;
  if (holm_str_ends_with(holm_str(name), HOLM_MANIFEST_SUFFIX)) return MANIFEST;
  return holm_str_ends_with(holm_str(name), ".so") ? LIBRARY : NUM_MEMBERS;
}

static bool sort_members(Tool *tool, const char *path, MemberList found,
                         Member members[NUM_MEMBERS]) {
  for (size_t i = 0; i < found.size; i++) {
    size_t role = role_of(found.data[i].name);
    if (role == NUM_MEMBERS || members[role].name) {
      holm_file_error(
          tool->context, path,
          "'%.100s' has no place in a plugin package, which holds " INDEX_NAME
          ", NAME" HOLM_MANIFEST_SUFFIX " and NAME.so",
          found.data[i].name);
      return false;
    }
    members[role] = found.data[i];
  }
  if (members[INDEX].name && members[MANIFEST].name && members[LIBRARY].name)
    return true;
  holm_file_error(tool->context, path,
                  "this is not a plugin package: it lacks " INDEX_NAME
                  ", a manifest or a library");
  return false;
}

static bool check_version(Tool *tool, const char *path, HolmStr index) {
  int64_t version = 0;
  if (!holm_str_to_int(holm_manifest_value(index, "package"), &version) ||
      version < 1)
    return holm_file_error(tool->context, path,
                           "its " INDEX_NAME " has no line 'package = N'");
  return version <= PACKAGE_VERSION ||
         holm_file_error(
             tool->context, path,
             "this package has format %lld, but this is Holm " HOLM_VERSION
             " with format %d; upgrade Holm",
             (long long)version, PACKAGE_VERSION);
}

static bool check_sum(Tool *tool, const char *path, HolmStr index,
                      const char *key, Member member) {
  return holm_str_is(holm_manifest_value(index, key),
                     sha256(tool->arena, member.bytes)) ||
         holm_file_error(
             tool->context, path,
             "the checksum of %s is wrong, so the package is damaged",
             member.name);
}

static bool check_names(Tool *tool, const char *path,
                        const HolmManifest *manifest,
                        const Member members[NUM_MEMBERS]) {
  HolmArena *arena = tool->arena;
  const char *library = library_name(arena, manifest);
  return (strcmp(members[MANIFEST].name, manifest_name(arena, manifest)) == 0 &&
          strcmp(members[LIBRARY].name, library) == 0 &&
          holm_str_is(holm_manifest_value(members[MANIFEST].bytes, "library"),
                      library)) ||
         holm_file_error(tool->context, path,
                         "the files of the plugin '%s' must be named after it",
                         manifest->name);
}

bool package_read(Tool *tool, const char *path, Package *package) {
  MemberList found = {0};
  Member members[NUM_MEMBERS] = {0};
  if (!tarball_read(tool, path, &found)) return false;
  // A later format may have other members.
  for (size_t i = 0; i < found.size; i++) {
    if (role_of(found.data[i].name) == INDEX &&
        !check_version(tool, path, found.data[i].bytes))
      return false;
  }
  if (!sort_members(tool, path, found, members)) return false;
  HolmStr index = members[INDEX].bytes;
  if (!check_sum(tool, path, index, "manifest-sha256", members[MANIFEST]) ||
      !check_sum(tool, path, index, "library-sha256", members[LIBRARY]))
    return false;
  *package = (Package){
      holm_manifest_parse(tool->context, path, members[MANIFEST].bytes),
      members[MANIFEST].bytes, members[LIBRARY].bytes};
  return package->manifest &&
         check_names(tool, path, package->manifest, members);
}
