#include <reprise/platform/file_lock.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace reprise {

FileLock::FileLock(const std::filesystem::path& file) {
#ifdef _WIN32
  descriptor_ = _wsopen(file.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IWRITE);
  const bool is_held = descriptor_ < 0 && errno == EACCES;
#else
  descriptor_ = open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  // A file system that has no locks gives another error, and then we go on without.
  const bool is_held =
      descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_held) close(descriptor_);
#endif
  if (is_held) throw Error(formatted("{}: another command holds this lock", file.string()));
  if (descriptor_ < 0) throw Error(formatted("{}: cannot be written", file.string()));
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace reprise
