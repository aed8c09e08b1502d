#include "troupe/editor/terminal/screen/emulator.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/terminal/screen/vterm_pen.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>
#include <utility>

namespace troupe::editor::terminal {
namespace {

TerminalSize workable(TerminalSize size) {
    return {std::max(size.rows, 2), std::max(size.columns, 2)};
}

Region region_of(VTermRect rect) {
    return {rect.start_row, rect.end_row, rect.start_col, rect.end_col};
}

/// As valid UTF-8, with no control characters but those of `kept`.
std::string without_controls(std::string_view text, std::u32string_view kept) {
    std::string plain;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t code = decode_utf8(text, offset);
        const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
        if (!is_control || kept.contains(code)) append_utf8(plain, code);
    }
    return plain;
}

/// libvterm leaves it to its screen to resize these, and frees them itself. `Line::wraps` has all that they held.
int renew_line_infos(int rows, int /*columns*/, VTermStateFields* fields, void* /*user*/) {
    for (VTermLineInfo*& infos : fields->lineinfos) {
        std::free(infos);
        infos = static_cast<VTermLineInfo*>(std::calloc(static_cast<std::size_t>(rows), sizeof(VTermLineInfo)));
    }
    return 1;
}

} // namespace

Emulator::Emulator(TerminalSize size)
    : primary_(workable(size), most_history), alternate_(primary_.size(), 0),
      vterm_(vterm_new(primary_.size().rows, primary_.size().columns)), state_(vterm_obtain_state(vterm_.get())) {
    vterm_set_utf8(vterm_.get(), 1);
    connect();
    vterm_state_reset(state_, 1);
}

void Emulator::connect() {
    static constexpr auto self = [](void* user) -> Emulator& { return *static_cast<Emulator*>(user); };
    static constexpr VTermStateCallbacks callbacks{
        .putglyph =
            [](VTermGlyphInfo* glyph, VTermPos at, void* user) {
                self(user).put_glyph(*glyph, at);
                return 1;
            },
        .scrollrect =
            [](VTermRect rect, int up, int left, void* user) {
                self(user).shown().scroll(region_of(rect), up, left, self(user).pen_.paper);
                return 1;
            },
        .erase =
            [](VTermRect rect, int /*selective*/, void* user) {
                self(user).shown().erase(region_of(rect), self(user).pen_.paper);
                return 1;
            },
        // This is the only sign of a reset.
        .initpen =
            [](void* user) {
                self(user).modes_ = {};
                return 1;
            },
        .setpenattr =
            [](VTermAttr attribute, VTermValue* value, void* user) {
                set_attribute(self(user).pen_, attribute, *value);
                return 1;
            },
        .settermprop =
            [](VTermProp property, VTermValue* value, void* user) {
                self(user).set_property(property, *value);
                return 1;
            },
        .resize = renew_line_infos,
        .sb_clear =
            [](void* user) {
                self(user).forget_history();
                return 1;
            },
    };
    static constexpr VTermStateFallbacks fallbacks{.osc = [](int command, VTermStringFragment text, void* user) {
        self(user).answer_color_query(command, {text.str, text.len});
        return 1;
    }};
    vterm_state_set_callbacks(state_, &callbacks, this);
    vterm_state_set_unrecognised_fallbacks(state_, &fallbacks, this);
    vterm_output_set_callback(
        vterm_.get(), [](const char* bytes, std::size_t size, void* user) { self(user).type({bytes, size}); }, this);
}

void Emulator::put_glyph(const VTermGlyphInfo& glyph, VTermPos at) {
    if (glyph.width < 1) return;
    Cell cell{.pen = pen_, .width = static_cast<std::uint8_t>(std::min(glyph.width, 2))};
    for (std::size_t index = 0; index < cell.text.size() && glyph.chars[index] != 0; ++index) {
        cell.text[index] = glyph.chars[index];
    }
    shown().put(at.row, at.col, cell);
    if (at.col == 0 && vterm_state_get_lineinfo(state_, at.row)->continuation) shown().mark_wrapped(at.row - 1);
}

void Emulator::set_property(VTermProp property, const VTermValue& value) {
    switch (property) {
    case VTERM_PROP_CURSORVISIBLE: modes_.shows_cursor = value.boolean != 0; break;
    case VTERM_PROP_REVERSE: modes_.is_reversed = value.boolean != 0; break;
    case VTERM_PROP_MOUSE: modes_.wants_mouse = value.number != VTERM_PROP_MOUSE_NONE; break;
    case VTERM_PROP_CURSORSHAPE:
        modes_.cursor_shape = value.number == VTERM_PROP_CURSORSHAPE_UNDERLINE  ? CursorShape::Underline
                              : value.number == VTERM_PROP_CURSORSHAPE_BAR_LEFT ? CursorShape::Bar
                                                                                : CursorShape::Block;
        break;
    case VTERM_PROP_ALTSCREEN:
        if (!modes_.is_alternate) parked_cursor_ = cursor();
        modes_.is_alternate = value.boolean != 0;
        break;
    case VTERM_PROP_TITLE:
        if (value.string.initial) title_.clear();
        title_ += without_controls({value.string.str, value.string.len}, U"");
        break;
    default: break;
    }
}

/// Programs choose between a dark and a light theme by the answer.
void Emulator::answer_color_query(int command, std::string_view text) {
    if ((command != 10 && command != 11) || text != "?") return;
    const Color color = command == 10 ? default_ink : default_paper;
    const auto channel = [&](unsigned shift) { return ((color >> shift) & 0xFFU) * 0x101U; };
    type(std::format("\x1b]{};rgb:{:04x}/{:04x}/{:04x}\x1b\\", command, channel(0), channel(8), channel(16)));
}

void Emulator::feed(std::string_view bytes) {
    filter_.feed(bytes, [this](std::string_view piece) {
        write(piece);
        settle_cursor();
    });
}

void Emulator::write(std::string_view bytes) {
    vterm_input_write(vterm_.get(), bytes.data(), bytes.size());
}

/// libvterm restores a cursor to where it was saved, though the text has reflowed or that is now off the screen.
void Emulator::settle_cursor() {
    const bool has_returned = !modes_.is_alternate && std::exchange(has_parked_cursor_moved_, false);
    const Place place = has_returned ? parked_cursor_ : cursor();
    if (has_returned || place.line >= grid().end() || place.column >= grid().size().columns) {
        write(std::format("\x1b[{};{}H", std::max<std::int64_t>(place.line - grid().top(), 0) + 1, place.column + 1));
    }
}

Place Emulator::cursor() const {
    VTermPos at{};
    vterm_state_get_cursorpos(state_, &at);
    return {grid().top() + at.row, at.col};
}

void Emulator::resize(TerminalSize size) {
    size = workable(size);
    if (size == grid().size()) return;
    Place place = cursor();
    if (modes_.is_alternate) {
        parked_cursor_ = primary_.reflow(size, parked_cursor_);
        has_parked_cursor_moved_ = true;
    } else {
        place = primary_.reflow(size, place);
    }
    alternate_.crop(size);
    // Margins that lay outside the new size would make libvterm scroll memory that is not its own.
    write("\x1b[r\x1b[s");
    vterm_set_size(vterm_.get(), size.rows, size.columns);
    write(std::format("\x1b[{};{}H", place.line - grid().top() + 1, place.column + 1));
}

void Emulator::press(VTermKey key, VTermModifier modifiers) {
    vterm_keyboard_key(vterm_.get(), key, modifiers);
}

void Emulator::paste(std::string_view text) {
    const std::string plain = without_controls(text, U"\t\r\n");
    if (plain.empty()) return;
    vterm_keyboard_start_paste(vterm_.get());
    // A line ends as if by the Enter key.
    for (char last = 0; const char byte : plain) {
        if (byte != '\n' || last != '\r') output_ += byte == '\n' ? '\r' : byte;
        last = byte;
    }
    vterm_keyboard_end_paste(vterm_.get());
}

void Emulator::move_mouse(int row, int column, VTermModifier modifiers) {
    vterm_mouse_move(vterm_.get(), row, column, modifiers);
}

void Emulator::press_mouse(int button, bool down, VTermModifier modifiers) {
    vterm_mouse_button(vterm_.get(), button, down, modifiers);
}

void Emulator::set_focus(bool has_focus) {
    has_focus ? vterm_state_focus_in(state_) : vterm_state_focus_out(state_);
}

std::string Emulator::take_output() {
    return std::exchange(output_, {});
}

} // namespace troupe::editor::terminal
