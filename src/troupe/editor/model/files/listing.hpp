#pragma once

#include "troupe/assets/asset_database.hpp"

#include <chrono>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::editor::model {

/// The files and folders of a project. It reads the disk again and again, a slice at a time, since the root may be far
/// too large to watch; and shallowest first, since it may be too large to list. Exported games are
/// left out, so that nothing offers or rewrites their copies.
class Listing {
public:
    Listing(std::filesystem::path root, std::size_t most_entries);

    /// Reads it all now.
    void refresh();
    /// Reads for a moment, unless it is resting between two passes. `dt` is the time since the last call.
    void follow(double dt);

    [[nodiscard]] const std::vector<AssetRecord>& assets() const { return shown_.assets; }
    [[nodiscard]] const std::vector<std::string>& folders() const { return shown_.folders; }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether the last pass stopped at `most_entries`.
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

private:
    using Clock = std::chrono::steady_clock;

    struct Content {
        std::vector<AssetRecord> assets;
        std::vector<std::string> folders;

        bool operator==(const Content&) const = default;
    };

    struct Pass {
        Content found;
        std::deque<std::string> unlisted{""};
        std::string folder;
        std::filesystem::directory_iterator entry;
        std::size_t entries = 0;
        Clock::duration cost{};
    };

    /// False once there is none left.
    bool read_entry();
    void finish_pass();

    std::filesystem::path root_;
    std::size_t most_entries_;
    Content shown_;
    Pass pass_;
    double rest_ = 0;
    std::uint64_t revision_ = 0;
    bool is_cut_short_ = false;
};

} // namespace troupe::editor::model
