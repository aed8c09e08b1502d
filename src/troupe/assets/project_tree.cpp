#include "troupe/assets/project_tree.hpp"

#include "troupe/assets/export_marker.hpp"
#include "troupe/assets/folder_links.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace troupe {
namespace {

using namespace std::string_view_literals;

constexpr std::array scratch_endings{"~"sv,     ".swp"sv, ".swo"sv,  ".swx"sv,         ".tmp"sv,        ".temp"sv,
                                     ".part"sv, ".bak"sv, ".orig"sv, "___jb_tmp___"sv, "___jb_old___"sv};

std::string_view last_part(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

bool passes_through_link(const std::filesystem::path& root, std::string_view folder) {
    std::filesystem::path reached = root;
    for (const std::filesystem::path& part : std::filesystem::path{folder}) {
        reached /= part;
        if (std::error_code unknown; is_symlink(reached, unknown)) return true;
    }
    return false;
}

} // namespace

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path normal = (std::filesystem::current_path(error) / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string extension_of(std::string_view path) {
    const std::string_view name = last_part(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? std::string{} : ascii_lower(name.substr(dot + 1));
}

std::string stem_of(std::string_view path) {
    return std::filesystem::path{path}.stem().string();
}

bool is_script_object_file(std::string_view path) {
    const std::string extension = extension_of(path);
    return extension == "js" || extension == "mjs";
}

bool is_under(std::string_view path, std::string_view folder) {
    return folder.empty() || (path.starts_with(folder) && path.substr(folder.size()).starts_with('/'));
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path{folder};
    if (!path.empty()) path += '/';
    return path.append(name);
}

bool is_scratch(std::string_view path) {
    const std::string name = ascii_lower(last_part(path));
    // Emacs saves drafts as `#name#`, and Vim tests whether it may write in a folder with a file named 4913.
    if (name.starts_with('.') || (name.starts_with('#') && name.ends_with('#')) || name == "4913") return true;
    return std::ranges::any_of(scratch_endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

void walk_tree(const std::filesystem::path& root, std::string_view folder, PathVisitor on_folder, PathVisitor on_file) {
    std::vector<UnlistedFolder> unlisted{{std::string{folder}, passes_through_link(root, folder)}};
    while (!unlisted.empty()) {
        const UnlistedFolder parent = std::move(unlisted.back());
        unlisted.pop_back();
        std::error_code error;
        for (std::filesystem::directory_iterator entry{root / parent.path, error}, end; entry != end;
             entry.increment(error)) {
            std::string path = join_path(parent.path, entry->path().filename().string());
            if (is_scratch(path)) continue;
            if (entry->is_regular_file(error)) {
                on_file(path);
            } else if (entry->is_directory(error) && !is_export_folder(entry->path())) {
                const bool is_link = entry->is_symlink(error);
                if (is_link && !fault_of_folder_link(root, parent, entry->path()).empty()) continue;
                on_folder(path);
                unlisted.push_back({std::move(path), is_link || parent.is_behind_link});
            }
        }
    }
}

} // namespace troupe
