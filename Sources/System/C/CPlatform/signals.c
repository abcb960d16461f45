#include "CPlatform.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t crash_terminal = -1;
static struct termios crash_modes;
static char crash_bytes[1024];
static size_t crash_count;
static volatile sig_atomic_t forward_descriptor = -1;

// A Swift trap runs neither `defer` nor `atexit`, so everything this needs was prepared beforehand.
static void restore_and_die(int number) {
    int terminal = crash_terminal;
    if (terminal >= 0) {
        struct pollfd writable = {.fd = terminal, .events = POLLOUT};
        poll(&writable, 1, 500);
        (void)!write(terminal, crash_bytes, crash_count);
        tcsetattr(terminal, TCSANOW, &crash_modes);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void platform_restore_on_crash(int terminal, const struct termios *modes, const void *bytes, size_t count) {
    static char stack[1 << 16];  // The crash may be an overflow of the usual one.
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE,
                                SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};
    crash_terminal = -1;
    crash_modes = *modes;
    crash_count = count < sizeof crash_bytes ? count : sizeof crash_bytes;
    memcpy(crash_bytes, bytes, crash_count);
    crash_terminal = terminal;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    }
    struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = SA_ONSTACK};
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) sigaction(fatal[index], &action, NULL);
}

void platform_forget_restore(void) { crash_terminal = -1; }

static void forward(int number) {
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    (void)!write(forward_descriptor, &byte, 1);
    errno = saved;
}

void platform_forward_signal(int number, int descriptor) {
    forward_descriptor = descriptor;
    struct sigaction action = {.sa_handler = forward, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}
