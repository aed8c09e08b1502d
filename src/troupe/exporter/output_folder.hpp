#pragma once

#include "troupe/base/descriptor.hpp"
#include "troupe/exporter/manifest.hpp"

#include <cstdint>
#include <filesystem>

namespace troupe::exporter {

/// The folder that an export goes to. The export is made in a hidden draft inside it, and then moved in by renames, so
/// the folder may be a mount point or someone's working folder, and files that a user has added to it never move.
class OutputFolder {
public:
    struct Totals {
        std::uint64_t files = 0;
        std::uint64_t bytes = 0;
    };

    /// Touches nothing yet.
    explicit OutputFolder(const std::filesystem::path& path);
    /// Removes the draft, and the folders that were made if nothing was committed.
    ~OutputFolder();
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;

    /// Makes an empty draft, and keeps other exports out. Fails unless the folder is absent, empty or an earlier
    /// export, and does not hold the project.
    [[nodiscard]] Step open(const std::filesystem::path& project_root);
    [[nodiscard]] std::filesystem::path draft() const;
    /// Puts the draft's files in the place of the earlier export's. It changes nothing if a user's file is in the way.
    [[nodiscard]] std::expected<Totals, Diagnostic> commit();

private:
    [[nodiscard]] Step lock();
    [[nodiscard]] Step claim();
    [[nodiscard]] Step check_room_for(const std::string& file) const;
    [[nodiscard]] Step remove_stale(const std::string& file) const;
    [[nodiscard]] Step move_in(const std::string& file) const;
    [[nodiscard]] std::unexpected<Diagnostic> refusal(std::string code, std::string_view cause,
                                                      std::string hint = {}) const;

    /// As the user gave it.
    std::filesystem::path shown_;
    std::filesystem::path path_;
    /// The nearest folder that was there already.
    std::filesystem::path existing_;
    Descriptor lock_;
    bool has_draft_ = false;
    Manifest earlier_;
};

} // namespace troupe::exporter
