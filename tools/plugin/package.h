// Plugin packages: a gzipped tar file with three members.
//
//   PACKAGE     package = 1
//               manifest-sha256 = ...
//               library-sha256 = ...
//   NAME.holm
//   NAME.so

#ifndef HOLM_TOOLS_PLUGIN_PACKAGE_H_
#define HOLM_TOOLS_PLUGIN_PACKAGE_H_

#include "tools/lib/tool.h"

#define PACKAGE_SUFFIX ".tar.gz"

// A package in memory.
typedef struct Package {
  const HolmManifest *manifest;  // Its path is the package's.
  HolmStr manifest_text;
  HolmStr library;
} Package;

// Returns the bytes of a package, which depend on nothing but its content.
HolmStr package_build(HolmArena *arena, const HolmManifest *manifest,
                      HolmStr library);

// Reads a package and checks its members and checksums. Nothing is written, and
// no name from it is used as a path. Returns false after a diagnostic.
bool package_read(Tool *tool, const char *path, Package *package);

#endif  // HOLM_TOOLS_PLUGIN_PACKAGE_H_
