// Small gzipped tar files, held in memory.

#ifndef HOLM_TOOLS_PLUGIN_TARBALL_H_
#define HOLM_TOOLS_PLUGIN_TARBALL_H_

#include "tools/lib/tool.h"

// What a tar file may unpack to.
enum { TARBALL_MAX_BYTES = 256 << 20, TARBALL_MAX_MEMBERS = 16 };

typedef struct Member {
  const char *name;  // Under 100 bytes, for tarball_build.
  HolmStr bytes;
} Member;

typedef HOLM_LIST(Member) MemberList;

// The result holds no time, owner or other trace of where it was made.
HolmStr tarball_build(HolmArena *arena, const Member *members, size_t count);

// Reads the members, which must be plain files. Returns false after a
// diagnostic.
bool tarball_read(Tool *tool, const char *path, MemberList *members);

#endif  // HOLM_TOOLS_PLUGIN_TARBALL_H_
