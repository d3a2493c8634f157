// Who owns a file or a directory, and who may use it.

#ifndef HOLM_PLUGINS_LIB_BASE_FILE_ACCESS_H_
#define HOLM_PLUGINS_LIB_BASE_FILE_ACCESS_H_

#include "holm/arena.h"

HOLM_BEGIN_DECLS

// The extended attribute that holds an access control list.
#define FILE_ACCESS_ACL "system.posix_acl_access"

// Gives the open file `fd` the owner, group, mode and access control lists of
// `original`. Returns false if it may not have them all, as only root can give
// a file away. It is then open to no group that `original` is closed to.
bool file_access_copy(const char *original, int fd);

HOLM_END_DECLS

#endif  // HOLM_PLUGINS_LIB_BASE_FILE_ACCESS_H_
