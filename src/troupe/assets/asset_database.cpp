#include "troupe/assets/asset_database.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/uid.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <format>

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// A hint is not worth listing all of an enormous folder.
constexpr std::size_t most_candidates = 5'000;

/// The entry of `folder` that has this name, or else the one that it is nearest to.
std::optional<std::string> nearest_entry(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return name;
    std::vector<std::string> names;
    for (fs::directory_iterator entry{folder, error}, end; entry != end && names.size() < most_candidates;
         entry.increment(error)) {
        std::string candidate = entry->path().filename().string();
        if (is_scratch(candidate) || is_meta(candidate)) continue;
        if (entry->path().stem() == name) return candidate;
        names.push_back(std::move(candidate));
    }
    const std::vector<std::string_view> views{names.begin(), names.end()};
    return nearest_name(name, views).transform([](std::string_view nearest) { return std::string{nearest}; });
}

std::optional<std::string> nearest_path(const fs::path& root, const fs::path& path) {
    std::string nearest;
    for (const fs::path& part : path) {
        const std::optional<std::string> entry = nearest_entry(root / nearest, part.string());
        if (!entry) return std::nullopt;
        nearest = join_path(nearest, *entry);
        if (leads_outside(root, root / nearest)) return std::nullopt;
    }
    std::error_code error;
    return fs::is_regular_file(root / nearest, error) ? std::optional{nearest} : std::nullopt;
}

} // namespace

AssetDatabase::AssetDatabase(const fs::path& root) : root_(absolute_path(root)) {}

std::expected<std::string, Diagnostic> AssetDatabase::normalise(std::string_view path) const {
    // The system would read only up to a NUL, and so open another file than the one that was checked here.
    if (path.empty() || path.contains('\0')) {
        return std::unexpected{Diagnostic{.code = "FileNotFound", .message = "the path is empty or has a NUL in it"}};
    }
    std::optional<std::string> normal = path_within(root_, path);
    if (!normal) {
        return std::unexpected{Diagnostic{.code = "OutsideProject",
                                          .message = std::format("`{}` is outside the project", path),
                                          .file = std::string{path},
                                          .hint = "paths start at the project's folder and stay in it"}};
    }
    return std::move(*normal);
}

std::optional<AssetRecord> AssetDatabase::find(std::string_view path) const {
    const std::expected<std::string, Diagnostic> normal = normalise(path);
    std::error_code error;
    if (!normal || !fs::is_regular_file(root_ / *normal, error) || leads_outside(root_, root_ / *normal))
        return std::nullopt;
    return AssetRecord{.uid = read_uid(root_, *normal), .path = *normal, .kind = kind_of(*normal)};
}

std::optional<AssetRecord> AssetDatabase::find_by_uid(std::string_view uid, std::string_view last_path) {
    if (uid.empty()) return std::nullopt;
    const auto confirm = [&](std::string_view path) {
        std::optional<AssetRecord> record = find(path);
        return record && record->uid == uid ? record : std::nullopt;
    };
    if (std::optional<AssetRecord> record = confirm(last_path)) return record;

    std::optional<Index>& index = *paths_by_uid_;
    if (index) {
        const auto known = index->find(uid);
        if (known == index->end()) return std::nullopt;
        if (std::optional<AssetRecord> record = confirm(known->second)) return record;
    }
    index.emplace();
    for (AssetRecord& record : list()) {
        if (!record.uid.empty()) index->try_emplace(std::move(record.uid), std::move(record.path));
    }
    const auto found = index->find(uid);
    return found == index->end() ? std::nullopt : confirm(found->second);
}

std::vector<AssetRecord> AssetDatabase::list(std::string_view folder) const {
    const std::expected<std::string, Diagnostic> normal = normalise(join_path(folder, "."));
    if (!normal) return {};
    // What is left of the `.` is either all of the path or its last slash.
    const std::string_view start = std::string_view{*normal}.substr(0, normal->size() - 1);
    std::vector<AssetRecord> records;
    const auto on_file = [&](const std::string& path) {
        if (!is_meta(path)) records.push_back({.uid = read_uid(root_, path), .path = path, .kind = kind_of(path)});
    };
    walk_tree(root_, start, [](const std::string& /*folder*/) {}, on_file);
    std::ranges::sort(records, {}, &AssetRecord::path);
    return records;
}

std::optional<std::string> AssetDatabase::nearest_file(std::string_view path) const {
    const std::expected<std::string, Diagnostic> normal = normalise(path);
    if (!normal) return std::nullopt;
    if (std::optional<std::string> nearest = nearest_path(root_, *normal)) return nearest;
    return nearest_path(root_, folder_of(kind_of(*normal)) / fs::path{*normal}.filename());
}

} // namespace troupe
