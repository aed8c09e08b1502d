#include "troupe/assets/read_asset.hpp"

#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <format>

namespace troupe {
namespace {

Diagnostic linked_outside(const std::string& path) {
    return {.code = "OutsideProject",
            .message = std::format("`{}` is outside the project, through a symbolic link", path),
            .file = path,
            .hint = "move or copy the file into the project"};
}

/// Two names that differ only in this look the same.
bool has_combining_accent(std::string_view name) {
    for (std::size_t at = 0; at < name.size();) {
        if (const char32_t code = decode_utf8(name, at); code >= U'\u0300' && code <= U'\u036F') return true;
    }
    return false;
}

} // namespace

std::string current_path(AssetDatabase& database, const UntypedAssetRef& reference) {
    const std::optional<AssetRecord> record = database.find_by_uid(reference.uid(), reference.path());
    return record ? record->path : std::string{reference.path()};
}

Diagnostic file_not_found(const AssetDatabase& database, const std::string& path) {
    if (leads_outside(database.root(), database.root() / path)) return linked_outside(path);
    const std::optional<std::string> nearest = database.nearest_file(path);
    std::string hint = nearest ? std::format("did you mean `{}`?", *nearest) : std::string{};
    if (nearest && has_combining_accent(*nearest) != has_combining_accent(path)) {
        hint += " In one of the two an accent is a character of its own, as macOS may write it: rename the file";
    }
    return {.code = "FileNotFound",
            .message = std::format("no file named `{}`", path),
            .file = path,
            .hint = std::move(hint)};
}

std::expected<std::string, Diagnostic> read_asset(const AssetDatabase& database, std::string_view path,
                                                  FileSizeLimit limit) {
    const std::expected<std::string, Diagnostic> normal = database.normalise(path);
    if (!normal) return std::unexpected{normal.error()};
    const std::filesystem::path file = database.root() / *normal;
    if (leads_outside(database.root(), file)) return std::unexpected{linked_outside(*normal)};
    std::expected<std::string, FileError> bytes =
        read_file(file, static_cast<std::size_t>(std::min<std::uint64_t>(limit.bytes, SIZE_MAX)));
    if (bytes) return std::move(*bytes);

    if (bytes.error().too_large) {
        std::string message = std::format("the file is larger than the limit of {} bytes", limit.bytes);
        if (!limit.setting.empty()) message += std::format(" (`limits.{}` in project.ron)", limit.setting);
        return std::unexpected{Diagnostic{.code = "FileTooLarge", .message = std::move(message), .file = *normal}};
    }
    std::error_code error;
    if (std::filesystem::status(file, error).type() == std::filesystem::file_type::not_found) {
        return std::unexpected{file_not_found(database, *normal)};
    }
    return std::unexpected{Diagnostic{
        .code = "FileUnreadable", .message = "cannot read the file: " + bytes.error().message, .file = *normal}};
}

} // namespace troupe
