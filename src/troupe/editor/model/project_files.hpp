#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/asset_ref.hpp"
#include "troupe/editor/model/scene_edits.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace troupe::editor {

/// The files of the open project, as they are on disk now. Paths run from its root. Nothing here overwrites a file.
class ProjectFiles {
public:
    virtual ~ProjectFiles() = default;

    /// Both in order of path.
    [[nodiscard]] virtual std::span<const AssetRecord> assets() = 0;
    [[nodiscard]] virtual std::span<const std::string> folders() = 0;
    /// Rises when either list changes.
    [[nodiscard]] virtual std::uint64_t revision() const = 0;

    /// With the file's uid, for which it writes a `.meta` if there is none.
    virtual Outcome<UntypedAssetRef> reference_to(std::string_view path) = 0;
    /// Where the file of a reference is now: by its uid, or else its path.
    [[nodiscard]] virtual std::string locate(const UntypedAssetRef& reference) = 0;

    virtual Outcome<> create_folder(std::string_view path) = 0;
    /// With a first content that suits its extension: a scene, or a script in any language.
    virtual Outcome<> create_file(std::string_view path) = 0;
    /// Moves or renames a file or folder, with its `.meta`. The project's scenes and prefabs still find it.
    virtual Outcome<> move(std::string_view from, std::string_view to) = 0;
    /// Moves it to `.troupe/trash` in the project.
    virtual Outcome<> remove(std::string_view path) = 0;
};

} // namespace troupe::editor
