#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <expected>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

enum class AssetKind : std::uint8_t { Script, Scene, Prefab, Model, Texture, Sound, Font, Other, Animation };

/// "Script", "Scene" and so on.
[[nodiscard]] std::string_view name_of(AssetKind kind);

/// The folder of a project where assets of a kind belong: `scripts` for `Script`. Empty for `Other`.
[[nodiscard]] std::string_view folder_of(AssetKind kind);

/// Goes by the extension, in any letter case. A `.ron` file is a prefab under `prefabs/`, and a scene elsewhere.
[[nodiscard]] AssetKind kind_of(std::string_view path);

struct AssetRecord {
    /// Empty for a file that has no `.meta`.
    std::string uid;
    std::string path;
    AssetKind kind = AssetKind::Other;

    bool operator==(const AssetRecord&) const = default;
};

/// Knows the files of a project, and never writes one. Paths run from the root, with `/` between folders.
///
/// The root of a lone script can be a whole home folder, so only `list` and a search for a moved file walk it.
class AssetDatabase {
public:
    explicit AssetDatabase(const std::filesystem::path& root);

    /// Absolute.
    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

    /// The one spelling of a path: no `.`, `..` or `\`. Fails with `OutsideProject` if it leads out of the root.
    [[nodiscard]] std::expected<std::string, Diagnostic> normalise(std::string_view path) const;

    /// The asset at `path`, if there is such a file.
    [[nodiscard]] std::optional<AssetRecord> find(std::string_view path) const;

    /// The asset whose `.meta` has this uid, wherever it is now. It is looked for at `last_path` first.
    [[nodiscard]] std::optional<AssetRecord> find_by_uid(std::string_view uid, std::string_view last_path = {});

    /// The assets in `folder` and below, in order of path. Hidden, temporary and `.meta` files are left out.
    [[nodiscard]] std::vector<AssetRecord> list(std::string_view folder = {}) const;

    /// The file that a path which names none was most likely meant to name.
    [[nodiscard]] std::optional<std::string> nearest_file(std::string_view path) const;

    /// Makes the next search for a uid look at the disk again.
    void refresh() { paths_by_uid_->reset(); }

private:
    using Index = std::map<std::string, std::string, std::less<>>;

    std::filesystem::path root_;
    /// Built on demand, and shared with copies so that one `refresh` serves them all.
    std::shared_ptr<std::optional<Index>> paths_by_uid_ = std::make_shared<std::optional<Index>>();
};

} // namespace troupe
