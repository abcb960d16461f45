// The macros and globals of ncurses, as functions.
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>
#include <unistd.h>

/// The bits of `Style.Emphasis`.
enum { EMPHASIS_BOLD = 1, EMPHASIS_DIM = 2, EMPHASIS_REVERSE = 4, EMPHASIS_UNDERLINE = 8 };

static inline attr_t curses_attributes(unsigned emphasis) {
    attr_t attributes = A_NORMAL;
    if (emphasis & EMPHASIS_BOLD) attributes |= A_BOLD;
    if (emphasis & EMPHASIS_DIM) attributes |= A_DIM;
    if (emphasis & EMPHASIS_REVERSE) attributes |= A_REVERSE;
    if (emphasis & EMPHASIS_UNDERLINE) attributes |= A_UNDERLINE;
    return attributes;
}

static inline void curses_put(int y, int x, unsigned base, unsigned first_mark, unsigned second_mark,
                              unsigned third_mark, unsigned emphasis, int pair) {
    wchar_t text[] = {base, first_mark, second_mark, third_mark, 0};
    cchar_t cell;
    int result = setcchar(&cell, text, curses_attributes(emphasis), 0, &pair);
    if (result == OK) mvwadd_wch(stdscr, y, x, &cell);
}

static inline void curses_configure(void) {
    nonl();                 // Line ends are not translated.
    typeahead(-1);          // Waiting input does not cut a frame short.
    leaveok(stdscr, TRUE);  // The cursor is hidden, so it may stay wherever a frame ends.
    idcok(stdscr, FALSE);   // Shifting characters along a line would drag pictures with them.
}

static inline void curses_clear(void) { clearok(curscr, TRUE); }
static inline void curses_refresh(void) { wrefresh(stdscr); }

static inline int curses_pair_count(void) { return COLOR_PAIRS; }

/// Each list of names ends with NULL.
static inline const char *terminfo_flag_name(int index) { return boolnames[index]; }
static inline const char *terminfo_number_name(int index) { return numnames[index]; }
static inline const char *terminfo_string_name(int index) { return strnames[index]; }

/// NULL if the entry lacks it. ncurses answers -1 for a name that is not a string's.
static inline const char *terminfo_string(const char *name) {
    const char *value = tigetstr(name);
    return value == (char *)-1 ? NULL : value;
}

static inline void terminfo_unload(void) { del_curterm(cur_term); }
