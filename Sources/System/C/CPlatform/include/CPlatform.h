// What Swift cannot say: variadic calls, macros, GNU extensions and signal handlers.
#include <dirent.h>
#include <spawn.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <termios.h>

/// From now on, a crash first writes `bytes` to the terminal and gives it `modes` back.
void platform_restore_on_crash(int terminal, const struct termios *modes, const void *bytes, size_t count);
void platform_forget_restore(void);
/// Before it does, it reads so many answers to `CSI c`.
void platform_expect_answers(int count);

/// Each time the signal arrives, its number is written to the descriptor as one byte.
void platform_forward_signal(int number, int descriptor);

/// Puts a byte back into the terminal's input.
void platform_unread_key(int terminal, unsigned char byte);

int platform_window_size(int terminal, struct winsize *size);
int platform_set_window_size(int terminal, int columns, int rows, int pixel_width, int pixel_height);
/// Returns the controlling side of a new pseudo-terminal, and writes the path of the other side.
int platform_open_terminal(char *path, size_t capacity);

/// Makes a new program start with its three standard streams and no other descriptor.
void platform_close_others(posix_spawn_file_actions_t *actions);
/// What a shell would show for a status from `waitpid`, or for a program that this signal ended.
int platform_exit_status(int wait_status);
int platform_exit_status_of_signal(int number);
/// The program's arguments, up to a null.
char **platform_arguments(void);
const char *platform_program_path(void);
void platform_forbid_core_dump(void);

const char *platform_entry_name(const struct dirent *entry);
int platform_memory_file(void);
/// A file in the folder that has no name, and vanishes unless it is given one. Not every file system can.
int platform_unnamed_file(const char *folder, unsigned mode);
void platform_punch_hole(int file, off_t start, off_t length);
/// These two fail with EEXIST rather than replace anything.
int platform_name_file(int file, const char *path);
int platform_rename_exclusively(const char *from, const char *to);

int platform_wake_descriptor(void);
int platform_accept(int listener);
int platform_character_width(unsigned scalar);
void platform_lower_thread_priority(void);
void platform_tune_allocator(void);

/// In bytes, and huge where there is no limit. The machine's memory includes its swap.
unsigned long long platform_address_space_limit(void);
unsigned long long platform_data_limit(void);
unsigned long long platform_machine_memory(void);

/// glibc's own, which it declares only for programs that define _GNU_SOURCE. A Swift module cannot.
int strverscmp(const char *first, const char *second);
