#include "plugins/lib/base/file_access.h"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

// The list that a directory hands down to what is made in it.
#define DEFAULT_ACL "system.posix_acl_default"

static bool copy_acl(const char *original, int fd, const char *name) {
  char acl[XATTR_SIZE_MAX];
  ssize_t size = getxattr(original, name, acl, sizeof acl);
  if (size > 0) return fsetxattr(fd, name, acl, (size_t)size, 0) == 0;
  // The new file may have inherited one.
  fremovexattr(fd, name);
  return true;
}

bool file_access_copy(const char *original, int fd) {
  struct stat old;
  struct stat own;
  if (stat(original, &old) != 0 || fstat(fd, &own) != 0) return false;
  bool has_group =
      own.st_gid == old.st_gid || fchown(fd, (uid_t)-1, old.st_gid) == 0;
  bool has_owner =
      own.st_uid == old.st_uid || fchown(fd, old.st_uid, (gid_t)-1) == 0;
  mode_t mode = old.st_mode & (has_owner && has_group ? ALLPERMS : ACCESSPERMS);
  // Another group gets what everyone does.
  if (!has_group) mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3;
  bool has_acls =
      has_group && copy_acl(original, fd, FILE_ACCESS_ACL) &&
      (!S_ISDIR(old.st_mode) || copy_acl(original, fd, DEFAULT_ACL));
  return fchmod(fd, mode) == 0 && has_owner && has_acls;
}
