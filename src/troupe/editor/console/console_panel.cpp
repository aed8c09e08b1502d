#include "troupe/editor/console/console_panel.hpp"

#include "troupe/editor/ui/tree_row.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe::editor {

bool ConsolePanel::update() {
    return std::exchange(revision_seen_, book_.revision()) != book_.revision();
}

void ConsolePanel::draw_tools() {
    ui::align_right(ImGui::GetFrameHeight() + px(2));
    if (ui::icon_button({.icon = icon::trash, .label = "Clear"})) book_.clear();
}

void ConsolePanel::draw() {
    ui::begin_rows(book_.entries().size(), std::nullopt, [this](std::size_t index) {
        ImGui::PushID(static_cast<int>(index));
        draw_entry(book_.entries()[index]);
        ImGui::PopID();
    });
    if (book_.entries().empty()) ui::placeholder(icon::terminal, "What scripts print appears here");
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

void ConsolePanel::draw_entry(const LogBook::Entry& entry) {
    static constexpr std::array<Symbol, 4> symbols{{{icon::info, palette::faint},
                                                    {icon::info, palette::dim},
                                                    {icon::triangle_alert, palette::warning},
                                                    {icon::circle_alert, palette::error}}};
    const Symbol symbol = symbols[std::to_underlying(entry.level)];
    const std::string detail =
        std::format("{}{}  {}{}", entry.file, entry.line > 0 ? std::format(":{}", entry.line) : "", entry.entity,
                    entry.count > 1 ? std::format("  ×{}", entry.count) : "");
    const ui::TreeRowState row = ui::tree_row({.label = entry.message,
                                               .detail = detail,
                                               .symbol = symbol,
                                               .color = entry.level == LogLevel::Info ? palette::text : symbol.color});
    if (row.double_clicked && !entry.file.empty()) context_.open_file(entry.file, entry.line);
}

} // namespace troupe::editor
