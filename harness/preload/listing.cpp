// Lists each folder in the reverse of the file system's order.
#include <preload/interpose.hpp>
#include <preload/switches.hpp>

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace reprise::preload {

// So one function serves for both names.
static_assert(sizeof(dirent) == sizeof(dirent64) && sizeof(glob_t) == sizeof(glob64_t));

namespace {

using Reverse = Switch<reverse_listings_variable>;
using Filter = int (*)(const dirent*);
using Order = int (*)(const dirent**, const dirent**);

struct Entry {
  Entry* next;
  dirent record;  // Last, since a long name runs past its end.
};

// All of an open folder's entries, read at once.
struct Listing {
  Listing* next;
  DIR* folder;
  Entry* first;
  Entry* unread;
  long position;
  int error;  // What ended the reading early, if anything.
};

Listing* listings = nullptr;
pthread_mutex_t listings_mutex = PTHREAD_MUTEX_INITIALIZER;

void lock_listings() { pthread_mutex_lock(&listings_mutex); }
void unlock_listings() { pthread_mutex_unlock(&listings_mutex); }

[[gnu::constructor]] void keep_the_lock_across_fork() {
  pthread_atfork(lock_listings, unlock_listings, unlock_listings);
}

struct Locked {
  Locked() { lock_listings(); }
  ~Locked() { unlock_listings(); }
};

Listing*& link_to(DIR* folder) {
  Listing** link = &listings;
  while (*link != nullptr && (*link)->folder != folder) link = &(*link)->next;
  return *link;
}

void* allocate(std::size_t size) {
  void* block = std::calloc(1, size);
  if (block == nullptr) std::abort();
  return block;
}

Listing& listing_of(DIR* folder) {
  Listing*& listing = link_to(folder);
  if (listing != nullptr) return *listing;
  const int earlier_error = errno;
  listing = static_cast<Listing*>(allocate(sizeof(Listing)));
  listing->folder = folder;
  for (;;) {
    errno = 0;
    const dirent* record = Next<dirent*(DIR*), "readdir">::get()(folder);
    if (record == nullptr) break;
    auto* entry = static_cast<Entry*>(allocate(sizeof(Entry) + record->d_reclen));
    std::memcpy(&entry->record, record, record->d_reclen);
    entry->next = listing->first;
    listing->first = entry;
  }
  listing->unread = listing->first;
  listing->error = errno;
  errno = earlier_error;
  return *listing;
}

dirent* read_next(Listing& listing) {
  Entry* entry = listing.unread;
  if (entry == nullptr) return nullptr;
  listing.unread = entry->next;
  entry->record.d_off = ++listing.position;
  return &entry->record;
}

void forget(DIR* folder) {
  const Locked locked;
  Listing*& link = link_to(folder);
  Listing* listing = link;
  if (listing == nullptr) return;
  link = listing->next;
  while (Entry* entry = listing->first) {
    listing->first = entry->next;
    std::free(entry);
  }
  std::free(listing);
}

}  // namespace

REPRISE_REPLACE(dirent*, readdir, (DIR * folder)) {
  if (!Reverse::is_on()) return REPRISE_NEXT(readdir)(folder);
  const Locked locked;
  Listing& listing = listing_of(folder);
  dirent* record = read_next(listing);
  if (record == nullptr && listing.error != 0) errno = listing.error;
  return record;
}

REPRISE_REPLACE(int, readdir_r, (DIR * folder, dirent* buffer, dirent** result)) {
  if (!Reverse::is_on()) return REPRISE_NEXT(readdir_r)(folder, buffer, result);
  const Locked locked;
  Listing& listing = listing_of(folder);
  const dirent* record = read_next(listing);
  *result = nullptr;
  if (record == nullptr) return listing.error;
  const std::size_t name_size = std::strlen(record->d_name) + 1;
  if (name_size > sizeof buffer->d_name) return ENAMETOOLONG;
  *result = static_cast<dirent*>(std::memcpy(buffer, record, offsetof(dirent, d_name) + name_size));
  return 0;
}

REPRISE_REPLACE(long, telldir, (DIR * folder)) {
  if (!Reverse::is_on()) return REPRISE_NEXT(telldir)(folder);
  const Locked locked;
  return listing_of(folder).position;
}

REPRISE_REPLACE(void, seekdir, (DIR * folder, long position)) {
  if (!Reverse::is_on()) return REPRISE_NEXT(seekdir)(folder, position);
  const Locked locked;
  Listing& listing = listing_of(folder);
  listing.unread = listing.first;
  listing.position = 0;
  while (listing.position < position && read_next(listing) != nullptr) continue;
}

REPRISE_REPLACE(void, rewinddir, (DIR * folder)) {
  forget(folder);
  REPRISE_NEXT(rewinddir)(folder);
}

REPRISE_REPLACE(int, closedir, (DIR * folder)) {
  forget(folder);
  return REPRISE_NEXT(closedir)(folder);
}

// glibc's own scandir and glob do not call the readdir above.
REPRISE_REPLACE(int, scandirat,
                (int base, const char* path, dirent*** list, Filter filter, Order order)) {
  if (!Reverse::is_on()) return REPRISE_NEXT(scandirat)(base, path, list, filter, order);
  const int count = REPRISE_NEXT(scandirat)(base, path, list, filter, nullptr);
  if (count <= 0) return count;
  // Before the sort, so that ties show.
  std::reverse(*list, *list + count);
  if (order != nullptr) {
    std::qsort(static_cast<void*>(*list), count, sizeof(void*),
               reinterpret_cast<int (*)(const void*, const void*)>(order));
  }
  return count;
}

REPRISE_REPLACE(int, scandir, (const char* path, dirent*** list, Filter filter, Order order)) {
  return replaced_scandirat(AT_FDCWD, path, list, filter, order);
}

REPRISE_REPLACE(int, glob,
                (const char* pattern, int flags, int (*on_error)(const char*, int),
                 glob_t* found)) {
  const std::size_t earlier = (flags & GLOB_APPEND) != 0 ? found->gl_pathc : 0;
  const int status = REPRISE_NEXT_VERSION(glob, "GLIBC_2.27")(pattern, flags, on_error, found);
  // With GLOB_ALTDIRFUNC the caller lists the folder, most likely through our readdir.
  if (status == 0 && (flags & (GLOB_NOSORT | GLOB_ALTDIRFUNC)) == GLOB_NOSORT && Reverse::is_on()) {
    char** paths = found->gl_pathv + ((flags & GLOB_DOOFFS) != 0 ? found->gl_offs : 0);
    std::reverse(paths + earlier, paths + found->gl_pathc);
  }
  return status;
}

#define REPRISE_ALIAS(alias_name, name) \
  extern "C"                            \
      [[gnu::visibility("default"),     \
        gnu::alias(#name)]] decltype(replaced_##name) replaced_##alias_name __asm__(#alias_name);

REPRISE_ALIAS(readdir64, readdir)
REPRISE_ALIAS(readdir64_r, readdir_r)
REPRISE_ALIAS(scandirat64, scandirat)
REPRISE_ALIAS(scandir64, scandir)
REPRISE_ALIAS(glob64, glob)

}  // namespace reprise::preload
