// ICU's headers clash with Foundation's copy of them, and nothing here needs them.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

static inline void xml_ignore_message(void *context, const char *format, ...) {}

// Keeps this thread's messages off standard error. Swift cannot write the variadic function that it takes.
static inline void xml_silence_messages(void) { xmlSetGenericErrorFunc(NULL, xml_ignore_message); }
