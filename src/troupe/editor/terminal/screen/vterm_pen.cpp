#include "troupe/editor/terminal/screen/vterm_pen.hpp"

#include "troupe/editor/terminal/screen/control_sequence.hpp"

namespace troupe::editor::terminal {
namespace {

/// Black, red, green, yellow, blue, magenta, cyan and white, then the bright ones, in the editor's own tones.
constexpr std::array named_colors{rgb(39, 42, 49),    rgb(232, 98, 102),  rgb(92, 201, 138),  rgb(226, 178, 84),
                                  rgb(86, 148, 245),  rgb(198, 128, 230), rgb(78, 192, 204),  rgb(200, 204, 213),
                                  rgb(116, 122, 137), rgb(255, 133, 133), rgb(128, 226, 166), rgb(248, 208, 118),
                                  rgb(130, 182, 255), rgb(222, 162, 250), rgb(118, 220, 230), rgb(250, 251, 253)};

/// Past the first 16 they are xterm's, which libvterm's are not.
Color indexed_color(unsigned index) {
    if (index < named_colors.size()) return named_colors[index];
    if (index >= 232) {
        const unsigned grey = 8 + ((index - 232) * 10);
        return rgb(grey, grey, grey);
    }
    const auto level = [](unsigned step) { return step == 0 ? 0 : 55 + (step * 40); };
    const unsigned cube = index - 16;
    return rgb(level(cube / 36), level(cube / 6 % 6), level(cube % 6));
}

Color color_from(const VTermColor& color, Color usual) {
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return usual;
    if (VTERM_COLOR_IS_INDEXED(&color)) return indexed_color(color.indexed.idx);
    return rgb(color.rgb.red, color.rgb.green, color.rgb.blue);
}

} // namespace

void set_attribute(Pen& pen, VTermAttr attribute, const VTermValue& value) {
    switch (attribute) {
    case VTERM_ATTR_BOLD: pen.bold = value.boolean != 0; break;
    case VTERM_ATTR_ITALIC: pen.italic = value.boolean != 0; break;
    case VTERM_ATTR_REVERSE: pen.reverse = value.boolean != 0; break;
    case VTERM_ATTR_CONCEAL: pen.conceal = value.boolean != 0; break;
    case VTERM_ATTR_STRIKE: pen.strike = value.boolean != 0; break;
    case VTERM_ATTR_UNDERLINE: pen.underline = static_cast<Underline>(value.number); break;
    case VTERM_ATTR_FONT: pen.faint = value.number == faint_font; break;
    case VTERM_ATTR_FOREGROUND: pen.ink = color_from(value.color, default_ink); break;
    case VTERM_ATTR_BACKGROUND: pen.paper = color_from(value.color, default_paper); break;
    default: break;
    }
}

} // namespace troupe::editor::terminal
