#pragma once

#include "troupe/editor/model/text/ron_text.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor::model {

/// A file or folder that has moved, and what that means for the paths that name it.
struct Relocation {
    std::string from;
    std::string to;
    bool is_folder = false;

    /// Where a file is now, if it is one that moved.
    [[nodiscard]] std::optional<std::string> new_path(std::string_view path) const;
    /// What any text that names such a file contains.
    [[nodiscard]] std::string_view word() const;
    /// Replaces each string that names such a file in a scene, a prefab, a project file or one entity. It goes by no
    /// type, so that props and unknown components are mended too.
    void mend(RonText& text) const;
};

} // namespace troupe::editor::model
