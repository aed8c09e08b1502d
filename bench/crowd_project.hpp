#pragma once

#include "driver.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::bench {

struct Crowd {
    /// From the bench folder.
    std::string_view script;
    /// How many copies of the script, each a file of its own, take turns among the entities.
    int kinds = 1;
    /// How many in a row hang one under another.
    int chain = 1;
    /// The script of bench/crowds that spawns them. Empty writes them all into the scene's file.
    std::string_view maker = "spawner";
    /// Its instances are paused by an error, so its runs end with status 1.
    bool fails = false;
};

/// A project in a temporary folder, which lasts as long as this does.
class CrowdProject {
public:
    explicit CrowdProject(const Setup& setup);
    ~CrowdProject();
    CrowdProject(const CrowdProject&) = delete;
    CrowdProject& operator=(const CrowdProject&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Writes the crowd's files, and gives the command that runs it.
    [[nodiscard]] Command prepare(const Crowd& crowd, int count, int frames, int threads = 1) const;
    /// Throws unless a small crowd keeps its size, and ends as it does on the plain interpreter with one thread.
    void check(const Crowd& crowd) const;
    /// The median.
    [[nodiscard]] double frame_ms(const Crowd& crowd, int count, int frames, int threads = 1) const;

private:
    void write(const std::filesystem::path& path, std::string_view text) const;

    const Setup& setup_;
    std::filesystem::path folder_;
};

} // namespace troupe::bench
