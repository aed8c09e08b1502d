#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/editor/model/scene_edits.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::editor::model {

/// The editor's writes to a project. Paths run from its root.
class Disk {
public:
    explicit Disk(AssetDatabase database) : database_(std::move(database)) {}

    [[nodiscard]] const std::filesystem::path& root() const { return database_.root(); }
    [[nodiscard]] AssetDatabase& database() { return database_; }

    /// The one spelling of a path within the project, other than its root, whose folder no link leads out of.
    [[nodiscard]] Outcome<std::string> check_path(std::string_view path) const;
    /// The same, for a path that names nothing yet, and that the editor would not hide.
    [[nodiscard]] Outcome<std::string> check_new_path(std::string_view path) const;
    /// A broken link is something too.
    [[nodiscard]] bool has(std::string_view path) const;

    /// All of the text or none of it, with the file's permissions kept. A link stays, and its target is written.
    Outcome<> write(std::string_view path, std::string_view text) const;
    /// With its `.meta`. It makes the folder that it goes to.
    Outcome<> move(const std::string& from, const std::string& to) const;
    /// Both give the path in `.troupe/trash`, where nothing is overwritten.
    Outcome<std::string> move_to_trash(const std::string& path) const;
    Outcome<std::string> write_to_trash(const std::string& path, std::string_view text) const;

private:
    [[nodiscard]] Outcome<std::string> place_in_trash(const std::string& path) const;

    AssetDatabase database_;
};

[[nodiscard]] std::unexpected<Diagnostic> file_failure(std::string_view verb, std::string_view path,
                                                       std::string_view cause);
/// Sixteen hexadecimal digits.
[[nodiscard]] std::string random_token();

} // namespace troupe::editor::model
