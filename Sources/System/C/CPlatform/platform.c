// The calls that any POSIX system has. Linux's own are in linux.c.
// glibc hides some of them from a program that does not define this.
#define _GNU_SOURCE
#include "CPlatform.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

// Shells add this to the number of the signal that ended a program.
enum { SIGNAL_STATUS_BASE = 128 };

void platform_unread_key(int terminal, unsigned char byte) { ioctl(terminal, TIOCSTI, &byte); }

int platform_window_size(int terminal, struct winsize *size) { return ioctl(terminal, TIOCGWINSZ, size); }

int platform_set_window_size(int terminal, int columns, int rows, int pixel_width, int pixel_height) {
    struct winsize size = {.ws_col = columns, .ws_row = rows, .ws_xpixel = pixel_width, .ws_ypixel = pixel_height};
    return ioctl(terminal, TIOCSWINSZ, &size);
}

int platform_open_terminal(char *path, size_t capacity) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0) return -1;
    if (grantpt(terminal) != 0 || unlockpt(terminal) != 0 || ptsname_r(terminal, path, capacity) != 0) {
        close(terminal);
        return -1;
    }
    return terminal;
}

int platform_exit_status(int wait_status) {
    if (WIFEXITED(wait_status)) return WEXITSTATUS(wait_status);
    return platform_exit_status_of_signal(WTERMSIG(wait_status));
}

int platform_exit_status_of_signal(int number) { return SIGNAL_STATUS_BASE + number; }

int platform_new_session_flag(void) { return POSIX_SPAWN_SETSID; }

const char *platform_entry_name(const struct dirent *entry) { return entry->d_name; }

int platform_tcp_socket(void) { return socket(AF_INET, SOCK_STREAM, 0); }

int platform_character_width(unsigned scalar) { return wcwidth((wchar_t)scalar); }

static unsigned long long soft_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

unsigned long long platform_address_space_limit(void) { return soft_limit(RLIMIT_AS); }

unsigned long long platform_data_limit(void) { return soft_limit(RLIMIT_DATA); }
