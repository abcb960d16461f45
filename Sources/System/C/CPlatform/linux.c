// Every call that is Linux's or glibc's own. Another system needs another file like this one.
#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum {
    MEBIBYTE = 1024 * 1024,
    // Enough to give way to the screen's thread, and not so much that other programs starve the pictures.
    WORKER_NICENESS = 5,
};

void platform_close_others(posix_spawn_file_actions_t *actions) {
#if __GLIBC_PREREQ(2, 34)
    posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
#endif
}

static char **arguments;

// glibc hands a constructor the same arguments as main.
__attribute__((constructor)) static void remember_arguments(int count, char **values) { arguments = values; }

char **platform_arguments(void) { return arguments; }

const char *platform_program_path(void) { return (const char *)getauxval(AT_EXECFN); }

// A limit on its size would not stop a crash reporter that takes the dump through a pipe.
void platform_forbid_core_dump(void) { prctl(PR_SET_DUMPABLE, 0); }

// The portable fields have only whole seconds.
struct timespec platform_time_modified(const struct stat *status) { return status->st_mtim; }

struct timespec platform_time_changed(const struct stat *status) { return status->st_ctim; }

int platform_unnamed_file(const char *folder, unsigned mode) {
    // Without /proc the file could never be given a name.
    if (access("/proc/self/fd", X_OK) != 0) return -1;
    return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

void platform_punch_hole(int file, off_t start, off_t length) {
    (void)fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start, length);
}

int platform_name_file(int file, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int platform_rename_exclusively(const char *from, const char *to) {
    int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    bool is_unsupported = result != 0 && (errno == EINVAL || errno == ENOSYS);
    if (is_unsupported) return link(from, to);
    return result;
}

int platform_compare_versions(const char *first, const char *second) { return strverscmp(first, second); }

// On Linux, niceness belongs to the thread.
void platform_lower_thread_priority(void) {
    int niceness = getpriority(PRIO_PROCESS, 0);
    setpriority(PRIO_PROCESS, gettid(), niceness + WORKER_NICENESS);
}

// With an arena for each thread and a moving mmap threshold, freed pictures would never go back to the system.
void platform_tune_allocator(void) {
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 4);
    mallopt(M_MMAP_THRESHOLD, MEBIBYTE);
    mallopt(M_TRIM_THRESHOLD, 4 * MEBIBYTE);
#endif
}

unsigned long long platform_machine_memory(void) {
    struct sysinfo machine;
    if (sysinfo(&machine) != 0) return ULLONG_MAX;
    return ((unsigned long long)machine.totalram + machine.totalswap) * machine.mem_unit;
}
