#pragma once

#include "troupe/editor/terminal/screen/grid.hpp"
#include "troupe/editor/terminal/screen/sequence_filter.hpp"

#include <vterm.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor::terminal {

enum class CursorShape : std::uint8_t { Block, Underline, Bar };

/// What the program has asked for.
struct Modes {
    bool shows_cursor = true;
    CursorShape cursor_shape = CursorShape::Block;
    bool is_alternate = false;
    bool is_reversed = false;
    bool wants_mouse = false;
};

/// A terminal with neither window nor process: a program's bytes go in, and a screen and the bytes for the program come
/// out. No input can crash or hang it.
class Emulator {
public:
    static constexpr std::size_t most_history = 10'000;

    explicit Emulator(TerminalSize size);
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;

    void feed(std::string_view bytes);
    /// It is never less than 2 by 2.
    void resize(TerminalSize size);
    void forget_history() { primary_.forget_history(); }

    [[nodiscard]] const Grid& grid() const { return modes_.is_alternate ? alternate_ : primary_; }
    [[nodiscard]] Place cursor() const;
    [[nodiscard]] const Modes& modes() const { return modes_; }
    /// One line of valid UTF-8, or empty.
    [[nodiscard]] const std::string& title() const { return title_; }

    // Each of these adds to `take_output`, in the form that the program has asked for, and so do its queries.

    void type(std::string_view bytes) { output_ += bytes; }
    void press(VTermKey key, VTermModifier modifiers);
    /// Control characters other than tabs and line ends are left out, so the text cannot end its own bracket.
    void paste(std::string_view text);
    void move_mouse(int row, int column, VTermModifier modifiers);
    /// Left, middle and right are 1 to 3, and the wheel's up and down 4 and 5.
    void press_mouse(int button, bool down, VTermModifier modifiers);
    void set_focus(bool has_focus);

    [[nodiscard]] std::string take_output();

private:
    struct Freer {
        void operator()(VTerm* vterm) const { vterm_free(vterm); }
    };

    void connect();
    void write(std::string_view bytes);
    void settle_cursor();
    [[nodiscard]] Grid& shown() { return modes_.is_alternate ? alternate_ : primary_; }

    void put_glyph(const VTermGlyphInfo& glyph, VTermPos at);
    void set_property(VTermProp property, const VTermValue& value);
    void answer_color_query(int command, std::string_view text);

    Grid primary_;
    Grid alternate_;
    Pen pen_;
    Modes modes_;
    std::string title_;
    std::string output_;
    /// Where the primary screen's cursor waits during the alternate one, and whether a reflow has moved it since.
    Place parked_cursor_;
    bool has_parked_cursor_moved_ = false;
    SequenceFilter filter_;
    std::unique_ptr<VTerm, Freer> vterm_;
    VTermState* state_;
};

} // namespace troupe::editor::terminal
