#include "troupe/editor/model/files/relocation.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace troupe::editor::model {
namespace {

/// Fields that may happen to equal a path.
constexpr std::array<std::string_view, 5> fields_without_paths{"name", "prefab", "category", "class_name", "uid"};

/// Last first, so that an edit leaves the places of the rest as they are.
void mend_paths_in(RonText& text, const ron::Value& value, const Relocation& relocation) {
    if (value.kind() == ron::Kind::String) {
        if (const auto path = relocation.new_path(value.text())) text.replace(value, ron::Value::string(*path));
    }
    for (const ron::Value& item : value.items() | std::views::reverse) mend_paths_in(text, item, relocation);
    for (const auto& [key, item] : value.entries() | std::views::reverse) {
        if (!std::ranges::contains(fields_without_paths, key.text())) mend_paths_in(text, item, relocation);
    }
}

} // namespace

std::optional<std::string> Relocation::new_path(std::string_view path) const {
    if (!path.contains(word()) || path.starts_with('/')) return std::nullopt;
    const std::string normal = path_within("/", path).value_or("");
    if (is_folder ? !is_under(normal, from) : normal != from) return std::nullopt;
    return to + normal.substr(from.size());
}

std::string_view Relocation::word() const {
    const std::string_view name = std::string_view{from}.substr(from.rfind('/') + 1);
    // A quote is written with an escape.
    return name.substr(0, name.find('"'));
}

void Relocation::mend(RonText& text) const {
    mend_paths_in(text, text.root(), *this);
}

} // namespace troupe::editor::model
