#include <stdbool.h>
#include <stdint.h>
#include <vterm.h>

/// One cell, without the unions and bit fields that Swift cannot read in a `VTermScreenCell`.
typedef struct {
    uint32_t character;
    /// The first combining marks on the character.
    uint32_t marks[3];
    /// False for the terminal's own background.
    bool has_fill;
    /// The colour that fills the cell, as 0xRRGGBB.
    int fill;
    /// Whether the text's colour is from the palette, and its number there.
    bool has_palette_text;
    int palette_text;
} ScreenCell;

/// All zero for a position that is off the screen.
static inline ScreenCell screen_cell(const VTermScreen *screen, VTermPos position) {
    const uint32_t full_block = 0x2588;
    ScreenCell result = {0};
    VTermScreenCell cell = {0};
    if (!vterm_screen_get_cell(screen, position, &cell)) return result;

    result.character = cell.chars[0];
    for (int index = 0; index < 3; index++) result.marks[index] = cell.chars[index + 1];

    result.has_fill = !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
    // A full block hides its background.
    VTermColor fill = result.character == full_block ? cell.fg : cell.bg;
    vterm_screen_convert_color_to_rgb(screen, &fill);
    result.fill = fill.rgb.red << 16 | fill.rgb.green << 8 | fill.rgb.blue;

    result.has_palette_text = VTERM_COLOR_IS_INDEXED(&cell.fg);
    if (result.has_palette_text) result.palette_text = cell.fg.indexed.idx;
    return result;
}
