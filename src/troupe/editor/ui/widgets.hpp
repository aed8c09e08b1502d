#pragma once

// The editor's own look for common controls. Every text is shown as it is: `%` and `##` mean nothing here. A control's
// label is also its ImGui id, and its name for `Landmarks`.

#include "troupe/editor/ui/theme.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::editor::ui {

enum class Face : std::uint8_t { Regular, Strong, Mono, MonoBold };

/// Sets the font until it goes out of scope. `size` is relative to the usual one.
class UseFont {
public:
    explicit UseFont(Face face, float size = 1);
    ~UseFont() { ImGui::PopFont(); }
    UseFont(const UseFont&) = delete;
    UseFont& operator=(const UseFont&) = delete;
};

/// Adds to the ImGui id, and to the names of landmarks (`name/`), until it goes out of scope.
class Scope {
public:
    explicit Scope(std::string_view name);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

private:
    std::size_t outer_size_;
};

/// Names the last item, or an area, so that a test can find it.
void mark(std::string_view name);
void mark(std::string_view name, ImVec2 min, ImVec2 max);

[[nodiscard]] float text_width(std::string_view text);
/// Its first line, in the middle of the area's height, cut short with an ellipsis. It is no item.
void paint_text(ImVec2 min, ImVec2 max, std::string_view text, ImU32 color = palette::text);
void paint_icon(ImVec2 centre, const char* icon, ImU32 color = palette::text);

void label(std::string_view text, ImU32 color = palette::text);
void paragraph(std::string_view text, ImU32 color = palette::text);
/// For the last item, once the pointer has rested on it.
void tooltip(std::string_view text, std::string_view shortcut = {});
/// In the middle of the room that is left: what an empty panel says.
void placeholder(const char* icon, std::string_view text);

enum class Tone : std::uint8_t { Plain, Primary, Danger };

/// A width of 0 fits the label.
bool button(std::string_view label, Tone tone = Tone::Plain, float width = 0, const char* icon = nullptr);

struct IconButton {
    const char* icon = nullptr;
    /// Its tooltip.
    std::string_view label;
    std::string_view shortcut;
    /// Lit, as a tool that is in use.
    bool on = false;
    bool enabled = true;
};
bool icon_button(const IconButton& button);

/// Looks like a field, and shows a choice that a click would change.
bool choice_button(std::string_view name, std::string_view shown, const char* icon = nullptr,
                   ImU32 color = palette::text);
bool checkbox(std::string_view name, bool& value);
bool search_field(std::string& text, std::string_view hint, float width);

struct MenuItem {
    const char* icon = nullptr;
    std::string_view label;
    std::string_view shortcut;
    bool enabled = true;
    bool checked = false;
};
bool menu_item(const MenuItem& item);

/// `ImGui::BeginPopup` with the padding of a menu, whatever the panel's. It ends with `ImGui::EndPopup`.
bool begin_popup(const char* id);
/// A line with a little room around it, between the parts of a menu.
void divider();

/// Paints the bar at the top of a panel. Tabs and controls follow on one line, up to `end_header`.
void begin_header();
bool tab(const char* icon, std::string_view label, bool selected);
/// Puts the next items of a header at its right end; `width` is theirs together.
void align_right(float width);
void end_header();

} // namespace troupe::editor::ui
