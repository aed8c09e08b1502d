#include "troupe/editor/console/log_row.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace troupe::editor {
namespace {

using EntryKind = LogBook::Kind;

/// Left of the text: the arrow, then the icon.
constexpr float log_gutter = 41;
constexpr float log_margin = 8;

/// The most that a row's count, entity and place may take.
float origin_room(float width) {
    return std::min(width * 0.42F, px(340));
}

bool is_history(const LogBook::Entry& entry) {
    return !entry.stands && (entry.kind == EntryKind::Line || entry.kind == EntryKind::Problem);
}

Symbol symbol_of_entry(const LogBook::Entry& entry) {
    const Symbol level = symbol_of_level(entry.level);
    switch (entry.kind) {
    case EntryKind::Command: return {"$", palette::prefab};
    case EntryKind::Output: return {};
    case EntryKind::Exit:
        return entry.level == LogLevel::Info ? Symbol{icon::check, palette::good} : Symbol{icon::x, level.color};
    default: return {level.icon, is_history(entry) ? with_alpha(level.color, 0.5F) : level.color};
    }
}

ImU32 ink_of_entry(const LogBook::Entry& entry) {
    if (entry.kind == EntryKind::Command) return palette::prefab;
    if (entry.level == LogLevel::Info && entry.kind == EntryKind::Exit) return palette::dim;
    const ImU32 ink = entry.level >= LogLevel::Warn   ? symbol_of_level(entry.level).color
                      : entry.level == LogLevel::Info ? palette::text
                                                      : palette::dim;
    return is_history(entry) ? with_alpha(ink, 0.55F) : ink;
}

/// The place, the entity and the count, from the right. Gives where they start.
float paint_origin(const LogBook::Entry& entry, ImVec2 min, ImVec2 max, bool is_selected) {
    const ui::UseFont font{ui::Face::Regular, log_font_size};
    const std::string count = entry.count > 1 ? short_count(entry.count) : "";
    const float count_width = count.empty() ? 0 : ui::text_width(count) + px(12);
    const float left = max.x - origin_room(max.x - min.x) + count_width + px(10);
    float right = max.x - px(log_margin);
    const auto paint = [&](std::string_view text, ImU32 color, float share) {
        if (text.empty()) return;
        const float start = right - std::clamp((right - left) * share, 0.0F, ui::text_width(text));
        ui::paint_text({start, min.y}, {right, max.y}, text, color);
        right = start - px(10);
    };
    paint(place_of(Diagnostic{.file = std::string{file_name_in(entry.file)}, .line = entry.line, .node = entry.node}),
          is_selected ? palette::dim : palette::faint, entry.entity.empty() ? 1 : 0.65F);
    paint(entry.entity, is_history(entry) && !is_selected ? palette::faint : palette::dim, 1);
    if (count.empty()) return right;

    const bool is_loud = entry.level >= LogLevel::Warn && entry.stands;
    const ImU32 ground = is_loud ? with_alpha(symbol_of_level(entry.level).color, 0.28F) : palette::control;
    const float start = right - count_width;
    ImGui::GetWindowDrawList()->AddRectFilled({start, min.y + px(2)}, {right, max.y - px(2)}, ground, px(9));
    ui::paint_text({start + px(6), min.y}, {right, max.y}, count, entry.stands ? palette::text : palette::dim);
    return start - px(8);
}

void paint_row_ground(const LogBook::Entry& entry, const LogRowLook& look) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_logged = entry.kind == EntryKind::Line || entry.kind == EntryKind::Problem;
    if (look.is_selected) {
        list.AddRectFilled(look.min, look.max, with_alpha(palette::selected, 0.7F));
    } else if (is_logged && entry.stands && entry.level >= LogLevel::Warn) {
        list.AddRectFilled(look.min, {look.max.x, look.max.y - 1},
                           with_alpha(symbol_of_level(entry.level).color, 0.08F));
    }
    if (look.is_hovered) list.AddRectFilled(look.min, look.max, palette::hovered);
}

} // namespace

Symbol symbol_of_level(LogLevel level) {
    static constexpr std::array<Symbol, 4> symbols{{{icon::bug, palette::faint},
                                                    {icon::info, palette::dim},
                                                    {icon::triangle_alert, palette::warning},
                                                    {icon::circle_alert, palette::error}}};
    return symbols[std::to_underlying(level)];
}

float log_line_height() {
    return px(21);
}

WrapWidths log_wrap_widths(float width) {
    const ui::UseFont mono{ui::Face::Mono, log_font_size};
    constexpr std::string_view sample = "0123456789012345678901234567890123456789";
    const float character = ui::text_width(sample) / sample.size();
    const auto columns = [&](float room) { return static_cast<std::size_t>(std::max(room / character, 8.0F)); };
    const float room = width - px(log_gutter + log_margin);
    return {columns(room - origin_room(width)), columns(room)};
}

float paint_log_row(const LogView::Row& row, const LogBook::Entry& entry, const LogRowLook& look) {
    paint_row_ground(entry, look);
    if (entry.kind == EntryKind::Play) {
        paint_log_divider(look.min, look.max, icon::play, entry.message);
        return 0;
    }
    const float height = log_line_height();
    const float middle = look.min.y + (height / 2);
    const float left = look.min.x + px(log_gutter);
    const float origin_x = paint_origin(entry, look.min, {look.max.x, look.min.y + height}, look.is_selected);
    const ui::UseFont mono{ui::Face::Mono, log_font_size};
    if (const Symbol symbol = symbol_of_entry(entry); symbol.icon != nullptr) {
        ui::paint_icon({look.min.x + px(27), middle}, symbol.icon, symbol.color);
    }

    const ImU32 ink = ink_of_entry(entry);
    bool has_more = row.height() > 1;
    if (!row.is_open()) {
        // Wider than the room, so that it is `paint_text` that cuts it short.
        const auto columns = static_cast<std::size_t>(look.max.x - look.min.x);
        const std::string text = wrap_text(entry.message, {columns, columns}, 1).front();
        ui::paint_text({left, look.min.y}, {origin_x, look.min.y + height}, text, ink);
        has_more = !entry.detail.empty() || entry.message.contains('\n') || ui::text_width(text) > origin_x - left + 1;
    }
    for (std::size_t line = 0; line < row.lines.size(); ++line) {
        const ImVec2 min{left, look.min.y + (static_cast<float>(line) * height)};
        const ImVec2 max{line == 0 ? origin_x : look.max.x, min.y + height};
        if (!ImGui::IsRectVisible(min, max)) continue;
        ui::paint_text(min, max, row.lines[line], line < row.message_lines ? ink : palette::dim);
    }
    if (!has_more) return 0;
    ui::paint_icon({look.min.x + px(10), middle}, row.is_open() ? icon::chevron_down : icon::chevron_right,
                   palette::dim);
    return px(log_gutter - 4);
}

void paint_log_divider(ImVec2 min, ImVec2 max, const char* glyph, std::string_view text) {
    const ui::UseFont font{ui::Face::Regular, 0.85F};
    const float middle = std::floor((min.y + max.y) / 2);
    const float left = min.x + px(log_gutter);
    ui::paint_icon({min.x + px(27), middle}, glyph, palette::faint);
    ui::paint_text({left, min.y}, max, text, palette::faint);
    const float start = left + ui::text_width(text) + px(10);
    const float end = std::max(max.x - px(log_margin), start);
    ImGui::GetWindowDrawList()->AddRectFilled({start, middle}, {end, middle + px(1)}, palette::line);
}

} // namespace troupe::editor
