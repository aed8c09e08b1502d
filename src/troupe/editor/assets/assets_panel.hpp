#pragma once

#include "troupe/editor/ui/context.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace troupe::editor {

/// The tree of the project's files.
class AssetsPanel {
public:
    explicit AssetsPanel(Context& context) : context_(context) {}

    /// Fills the current ImGui window.
    void draw();
    /// Selects a file, and scrolls to it once it is listed.
    void reveal(std::string_view path);

private:
    struct Row {
        std::string path;
        std::size_t depth = 0;
        bool is_folder = false;
    };

    void list_rows();
    void draw_row(const Row& row);
    void accept_move(const std::string& folder);
    void draw_menu();
    void draw_new_items();
    void follow_keys();
    void activate(const Row& row);
    [[nodiscard]] const Row* selected_row() const;

    Context& context_;
    std::vector<Row> rows_;
    /// Nothing if the rows must be listed again.
    std::optional<std::uint64_t> revision_;
    /// Topmost folders start open and the others closed; these are the other way.
    std::set<std::string, std::less<>> toggled_;
    std::string search_;
    std::string selected_;
    bool wants_reveal_ = false;
    bool wants_menu_ = false;
};

} // namespace troupe::editor
