#include "tools/lib/privacy.h"

#include <sys/xattr.h>
#include <unistd.h>

#include "plugins/lib/base/file_access.h"

mode_t privacy_shut_out(const struct stat *status) {
  bool is_directory = S_ISDIR(status->st_mode);
  return (status->st_mode & (is_directory ? S_IXGRP : S_IRGRP) ? 0 : S_IRWXG) |
         (status->st_mode & (is_directory ? S_IXOTH : S_IROTH) ? 0 : S_IRWXO);
}

void privacy_inherit(const char *input) {
  const char *path = strcmp(input, "-") == 0 ? "/dev/stdin" : input;
  struct stat status;
  // The mode of a pipe, or of a shell's here-document, is nobody's choice.
  if (stat(path, &status) != 0 || !status.st_nlink ||
      !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
    return;
  mode_t mask = privacy_shut_out(&status);
  // The group's bits of a new file would let other people in.
  if (mask && (status.st_gid != getegid() ||
               getxattr(path, FILE_ACCESS_ACL, NULL, 0) > 0))
    mask |= S_IRWXG;
  umask(umask(ACCESSPERMS) | mask);
}
