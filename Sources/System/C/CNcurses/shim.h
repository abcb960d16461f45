// The macros and globals of ncurses, as functions.
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>
#include <unistd.h>

/// `emphasis` has the bits of `Style.Emphasis`.
static inline void curses_put(int y, int x, unsigned base, unsigned first_mark, unsigned second_mark,
                              unsigned third_mark, unsigned emphasis, int pair) {
    wchar_t text[] = {base, first_mark, second_mark, third_mark, 0};
    attr_t attributes = (emphasis & 1 ? A_BOLD : 0) | (emphasis & 2 ? A_DIM : 0) | (emphasis & 4 ? A_REVERSE : 0) |
                        (emphasis & 8 ? A_UNDERLINE : 0);
    cchar_t cell;
    if (setcchar(&cell, text, attributes, 0, &pair) == OK) mvwadd_wch(stdscr, y, x, &cell);
}

static inline void curses_configure(void) {
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
}

static inline void curses_clear(void) { clearok(curscr, TRUE); }
static inline void curses_refresh(void) { wrefresh(stdscr); }

static inline int curses_pair_count(void) { return COLOR_PAIRS; }

static inline const char *terminfo_flag_name(int index) { return boolnames[index]; }
static inline const char *terminfo_number_name(int index) { return numnames[index]; }
static inline const char *terminfo_string_name(int index) { return strnames[index]; }

static inline const char *terminfo_string(const char *name) {
    const char *value = tigetstr(name);
    return value == (char *)-1 ? NULL : value;
}

static inline void terminfo_unload(void) { del_curterm(cur_term); }
