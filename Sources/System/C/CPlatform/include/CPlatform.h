// What Swift cannot say: variadic calls, macros, GNU extensions and signal handlers.
#include <dirent.h>
#include <spawn.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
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

/// What a shell would show for a status from `waitpid`, or for a program that this signal ended.
int platform_exit_status(int wait_status);
int platform_exit_status_of_signal(int number);
/// For `posix_spawnattr_setflags`.
int platform_new_session_flag(void);

const char *platform_entry_name(const struct dirent *entry);
int platform_tcp_socket(void);
int platform_character_width(unsigned scalar);

/// In bytes, and huge where there is no limit.
unsigned long long platform_address_space_limit(void);
unsigned long long platform_data_limit(void);

// The rest is in linux.c.

/// Makes a new program start with its three standard streams and no other descriptor.
void platform_close_others(posix_spawn_file_actions_t *actions);
/// The program's arguments, up to a null.
char **platform_arguments(void);
const char *platform_program_path(void);
void platform_forbid_core_dump(void);

/// When a file's bytes last changed, and when anything about it did.
struct timespec platform_time_modified(const struct stat *status);
struct timespec platform_time_changed(const struct stat *status);
/// A file in the folder that has no name, and vanishes unless it is given one. Not every file system can.
int platform_unnamed_file(const char *folder, unsigned mode);
void platform_punch_hole(int file, off_t start, off_t length);
/// These two fail with EEXIST rather than replace anything.
int platform_name_file(int file, const char *path);
int platform_rename_exclusively(const char *from, const char *to);

/// Like `strcmp`, but runs of digits compare as numbers.
int platform_compare_versions(const char *first, const char *second);
void platform_lower_thread_priority(void);
void platform_tune_allocator(void);
/// In bytes, with the swap.
unsigned long long platform_machine_memory(void);
