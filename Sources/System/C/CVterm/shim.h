#include <vterm.h>

/// 0xRRGGBB, or -1 for the terminal's own background.
static inline int screen_background(const VTermScreen *screen, VTermPos position) {
    VTermScreenCell cell;
    if (!vterm_screen_get_cell(screen, position, &cell) || VTERM_COLOR_IS_DEFAULT_BG(&cell.bg)) return -1;
    VTermColor color = cell.chars[0] == 0x2588 ? cell.fg : cell.bg;
    vterm_screen_convert_color_to_rgb(screen, &color);
    return color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

static inline unsigned screen_character(const VTermScreen *screen, VTermPos position) {
    VTermScreenCell cell;
    return vterm_screen_get_cell(screen, position, &cell) ? cell.chars[0] : 0;
}

/// The id that a kitty placeholder's colour gives, and the marks on it.
static inline int screen_placeholder(const VTermScreen *screen, VTermPos position, unsigned marks[3]) {
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(screen, position, &cell);
    for (int index = 0; index < 3; index++) marks[index] = cell.chars[index + 1];
    return VTERM_COLOR_IS_INDEXED(&cell.fg) ? cell.fg.indexed.idx : 0;
}
