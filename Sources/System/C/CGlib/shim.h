#include <glib.h>

// glibc declares this only for programs that define _GNU_SOURCE, which a Swift module cannot.
int strverscmp(const char *first, const char *second);
