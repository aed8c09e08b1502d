#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// Who has the keyboard. Each keeps more keys for itself than the one before.
enum class KeyFocus : std::uint8_t { Scene, OtherPanel, OtherDocument, TextField, Game, Terminal };

/// Something that the user can do, declared once for the menus and the shortcuts.
struct Command {
    /// Also names it for `Commands`.
    std::string label;
    const char* icon = nullptr;
    /// As `chord_of` reads them. Menus show the first.
    std::vector<std::string_view> shortcuts;
    /// The shortcuts work up to and including this.
    KeyFocus reach = KeyFocus::Scene;
    std::function<void()> run;
    /// Always, if it is not given.
    std::function<bool()> is_enabled;
    /// What menus show in place of the label.
    std::function<std::string()> caption;
};

/// Commands run when the frame ends, so that no panel sees the scene change while it is drawn.
class Commands {
public:
    void add(Command command) { all_.push_back(std::move(command)); }
    /// Throws `std::out_of_range` for a label that none has, as do the next two.
    [[nodiscard]] const Command& find(std::string_view label) const;

    /// Does nothing if the command is not enabled by then.
    void request(std::string_view label);
    /// An item for each label, and a divider for an empty one.
    void draw_menu(std::initializer_list<std::string_view> labels);
    /// Any other work for the end of the frame.
    void defer(std::function<void()> work) { deferred_.push_back(std::move(work)); }

    void follow_shortcuts(KeyFocus focus);
    /// Whether a key with its modifiers, as an `ImGuiKeyChord`, is a shortcut that works with that focus.
    [[nodiscard]] bool claims(int chord, KeyFocus focus) const;
    void finish_frame();

private:
    std::vector<Command> all_;
    std::vector<std::function<void()>> deferred_;
};

} // namespace troupe::editor
