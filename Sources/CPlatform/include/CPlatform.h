// What Swift cannot say: variadic calls, GNU extensions and signal handlers.
#include <stddef.h>
#include <termios.h>

/// From now on, a crash first writes `bytes` to the terminal and gives it `modes` back.
void platform_restore_on_crash(int terminal, const struct termios *modes, const void *bytes, size_t count);
void platform_forget_restore(void);

/// Each time the signal arrives, its number is written to the descriptor as one byte.
void platform_forward_signal(int number, int descriptor);

int platform_window_size(int terminal, int *columns, int *rows, int *pixel_width, int *pixel_height);
int platform_set_window_size(int terminal, int columns, int rows, int pixel_width, int pixel_height);
/// Returns the controlling side of a new pseudo-terminal, and writes the path of the other side.
int platform_open_terminal(char *path, size_t capacity);
int platform_memory_file(void);
int platform_wake_descriptor(void);
int platform_accept(int listener);
int platform_character_width(unsigned scalar);
void platform_lower_thread_priority(void);
void platform_tune_allocator(void);
