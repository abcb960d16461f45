#include "CPlatform.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum {
    NO_DESCRIPTOR = -1,
    // A terminal that has stopped reading must not keep a crashed program alive.
    CRASH_PATIENCE_MS = 500,
    // An answer has a slow line to cross, and back.
    ANSWER_PATIENCE_MS = 1000,
    // A key that is held down must not keep it waiting for ever.
    MOST_BYTES_PER_ANSWER = 256,
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGTRAP, SIGABRT, SIGFPE,
                                    SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

static volatile sig_atomic_t crash_terminal = NO_DESCRIPTOR;
static struct termios crash_modes;
static char crash_bytes[1024];
static size_t crash_count;
static volatile sig_atomic_t expected_answers;
static volatile sig_atomic_t forward_descriptor = NO_DESCRIPTOR;

// A signal handler can do nothing about a write that fails.
static void try_to_write(int descriptor, const void *bytes, size_t count) {
    ssize_t written = write(descriptor, bytes, count);
    (void)written;
}

// An answer is ESC [ ? and numbers, and ends with a c. Returns whether one came.
static bool skip_answer(int terminal) {
    struct pollfd readable = {.fd = terminal, .events = POLLIN};
    bool has_begun = false;
    for (int count = 0; count < MOST_BYTES_PER_ANSWER; count++) {
        char byte;
        if (poll(&readable, 1, ANSWER_PATIENCE_MS) <= 0) return false;
        if (read(terminal, &byte, 1) != 1) return false;
        if (byte == '?') has_begun = true;
        if (byte == 'c' && has_begun) return true;
    }
    return false;
}

// A Swift trap runs neither `defer` nor `atexit`, so everything this needs was prepared beforehand.
static void restore_and_die(int number) {
    int terminal = crash_terminal;
    if (terminal != NO_DESCRIPTOR) {
        struct pollfd writable = {.fd = terminal, .events = POLLOUT};
        poll(&writable, 1, CRASH_PATIENCE_MS);
        try_to_write(terminal, crash_bytes, crash_count);
        for (int left = expected_answers; left > 0; left--) {
            if (!skip_answer(terminal)) break;
        }
        // Keys that are still unread were not meant for the shell.
        tcflush(terminal, TCIFLUSH);
        tcsetattr(terminal, TCSANOW, &crash_modes);
    }
    signal(number, SIG_DFL);
    raise(number);
}

// The crash may be an overflow of the usual stack.
static void ensure_spare_stack(void) {
    static char memory[64 * 1024];
    stack_t current;
    if (sigaltstack(NULL, &current) != 0) return;
    if (current.ss_flags & SS_DISABLE) {
        stack_t spare = {.ss_sp = memory, .ss_size = sizeof memory};
        sigaltstack(&spare, NULL);
    }
}

void platform_restore_on_crash(int terminal, const struct termios *modes, const void *bytes, size_t count) {
    // A crash in between must not find these half written.
    crash_terminal = NO_DESCRIPTOR;
    crash_modes = *modes;
    crash_count = count < sizeof crash_bytes ? count : sizeof crash_bytes;
    memcpy(crash_bytes, bytes, crash_count);
    crash_terminal = terminal;

    ensure_spare_stack();
    struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = SA_ONSTACK};
    size_t signal_count = sizeof fatal_signals / sizeof fatal_signals[0];
    for (size_t index = 0; index < signal_count; index++) {
        sigaction(fatal_signals[index], &action, NULL);
    }
}

void platform_forget_restore(void) { crash_terminal = NO_DESCRIPTOR; }

void platform_expect_answers(int count) { expected_answers = count; }

static void forward(int number) {
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    try_to_write(forward_descriptor, &byte, 1);
    errno = saved;
}

void platform_forward_signal(int number, int descriptor) {
    forward_descriptor = descriptor;
    struct sigaction action = {.sa_handler = forward, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}
