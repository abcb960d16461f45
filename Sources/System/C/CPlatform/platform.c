#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

enum {
    MEBIBYTE = 1024 * 1024,
    // Shells add this to the number of the signal that ended a program.
    SIGNAL_STATUS_BASE = 128,
    // Enough to give way to the screen's thread, and not so much that other programs starve the pictures.
    WORKER_NICENESS = 5,
};

void platform_unread_key(int terminal, unsigned char byte) { ioctl(terminal, TIOCSTI, &byte); }

int platform_window_size(int terminal, struct winsize *size) { return ioctl(terminal, TIOCGWINSZ, size); }

int platform_set_window_size(int terminal, int columns, int rows, int pixel_width, int pixel_height) {
    struct winsize size = {.ws_col = columns, .ws_row = rows, .ws_xpixel = pixel_width, .ws_ypixel = pixel_height};
    return ioctl(terminal, TIOCSWINSZ, &size);
}

int platform_open_terminal(char *path, size_t capacity) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0) return -1;
    if (unlockpt(terminal) != 0 || ptsname_r(terminal, path, capacity) != 0) {
        close(terminal);
        return -1;
    }
    return terminal;
}

void platform_close_others(posix_spawn_file_actions_t *actions) {
#if __GLIBC_PREREQ(2, 34)
    posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
#endif
}

int platform_exit_status(int wait_status) {
    if (WIFEXITED(wait_status)) return WEXITSTATUS(wait_status);
    return platform_exit_status_of_signal(WTERMSIG(wait_status));
}

int platform_exit_status_of_signal(int number) { return SIGNAL_STATUS_BASE + number; }

static char **arguments;

// glibc hands a constructor the same arguments as main.
__attribute__((constructor)) static void remember_arguments(int count, char **values) { arguments = values; }

char **platform_arguments(void) { return arguments; }

const char *platform_program_path(void) { return (const char *)getauxval(AT_EXECFN); }

// A limit on its size would not stop a crash reporter that takes the dump through a pipe.
void platform_forbid_core_dump(void) { prctl(PR_SET_DUMPABLE, 0); }

const char *platform_entry_name(const struct dirent *entry) { return entry->d_name; }

int platform_memory_file(void) { return memfd_create("inview", MFD_CLOEXEC); }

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

int platform_wake_descriptor(void) { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }

int platform_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK); }

int platform_character_width(unsigned scalar) { return wcwidth((wchar_t)scalar); }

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

static unsigned long long soft_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

unsigned long long platform_address_space_limit(void) { return soft_limit(RLIMIT_AS); }

unsigned long long platform_data_limit(void) { return soft_limit(RLIMIT_DATA); }

unsigned long long platform_machine_memory(void) {
    struct sysinfo machine;
    if (sysinfo(&machine) != 0) return ULLONG_MAX;
    return ((unsigned long long)machine.totalram + machine.totalswap) * machine.mem_unit;
}
