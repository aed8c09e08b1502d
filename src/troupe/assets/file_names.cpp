#include "troupe/assets/file_names.hpp"

#include "troupe/assets/project_tree.hpp"

#include <span>

namespace troupe {

std::string spelling_in(const std::filesystem::path& root, std::string path) {
    std::error_code error;
    if (std::filesystem::exists(root / path, error)) return path;
    std::string capitals = path;
    for (char& letter : std::span{capitals}.last(extension_of(path).size())) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return std::filesystem::exists(root / capitals, error) ? capitals : path;
}

bool is_project_file(std::string_view path) {
    return path == project_file_name || path == "project.RON";
}

std::string project_file_in(const std::filesystem::path& folder) {
    return spelling_in(folder, std::string{project_file_name});
}

bool has_project_file(const std::filesystem::path& folder) {
    std::error_code error;
    return std::filesystem::exists(folder / project_file_in(folder), error);
}

std::string meta_file_of(const std::filesystem::path& root, std::string_view asset) {
    return spelling_in(root, std::string{asset} + ".meta");
}

} // namespace troupe
