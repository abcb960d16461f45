#define _GNU_SOURCE
#include "CPlatform.h"

#include <fcntl.h>
#include <malloc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

int platform_window_size(int terminal, int *columns, int *rows, int *pixel_width, int *pixel_height) {
    struct winsize size;
    if (ioctl(terminal, TIOCGWINSZ, &size) != 0) return -1;
    *columns = size.ws_col;
    *rows = size.ws_row;
    *pixel_width = size.ws_xpixel;
    *pixel_height = size.ws_ypixel;
    return 0;
}

int platform_set_window_size(int terminal, int columns, int rows, int pixel_width, int pixel_height) {
    struct winsize size = {.ws_col = columns, .ws_row = rows, .ws_xpixel = pixel_width, .ws_ypixel = pixel_height};
    return ioctl(terminal, TIOCSWINSZ, &size);
}

int platform_open_terminal(char *path, size_t capacity) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0 || (unlockpt(terminal) == 0 && ptsname_r(terminal, path, capacity) == 0)) return terminal;
    close(terminal);
    return -1;
}

void platform_close_others(posix_spawn_file_actions_t *actions) {
#if __GLIBC_PREREQ(2, 34)
    posix_spawn_file_actions_addclosefrom_np(actions, 3);
#endif
}

static char **arguments;

// glibc hands a constructor the same arguments as main.
__attribute__((constructor)) static void remember_arguments(int count, char **values) { arguments = values; }

char **platform_arguments(void) { return arguments; }

int platform_memory_file(void) { return memfd_create("inview", MFD_CLOEXEC); }

int platform_unnamed_file(const char *folder, unsigned mode) {
    return access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

int platform_name_file(int file, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int platform_rename_exclusively(const char *from, const char *to) {
    int result = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    return result != 0 && (errno == EINVAL || errno == ENOSYS) ? link(from, to) : result;
}

int platform_wake_descriptor(void) { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }

int platform_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK); }

int platform_character_width(unsigned scalar) { return wcwidth((wchar_t)scalar); }

// On Linux, niceness belongs to the thread.
void platform_lower_thread_priority(void) { setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + 5); }

// With an arena for each thread and a moving mmap threshold, freed pictures would never go back to the system.
void platform_tune_allocator(void) {
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 4);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}
