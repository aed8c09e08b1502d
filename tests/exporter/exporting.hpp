#pragma once

#include "support/temp_folder.hpp"
#include "troupe/base/file.hpp"
#include "troupe/exporter/export_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <map>
#include <sstream>

namespace troupe::testing {

/// A project in `project/` that is exported to `out/`, with a player that is only two files.
class Exporting : public ::testing::Test {
protected:
    using Files = std::map<std::string, std::string>;

    Exporting() {
        folder.write("players/linux/game", "the player");
        folder.write("players/linux/lib/a.so", "a library");
        write("project.ron", R"((name: "Small"))");
        write("scenes/main.ron", R"((entities: [(components: {"Script": (source: "main.rhai")})]))");
        write("main.rhai", "");
    }

    void write(const std::string& path, std::string_view text) const { folder.write("project/" + path, text); }

    ExitStatus run(FunctionRef<bool()> interrupted) {
        std::ostringstream out;
        err.str("");
        const ExitStatus status = export_game(options, interrupted, out, err);
        result = options.json ? nlohmann::json::parse(out.str()) : nlohmann::json{};
        return status;
    }
    ExitStatus run() {
        return run([] { return false; });
    }

    /// The content of each, by its path from `root`. Links are not followed.
    static Files files_in(const std::filesystem::path& root) {
        Files files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
            if (is_directory(entry.symlink_status())) continue;
            files[entry.path().lexically_relative(root)] =
                entry.is_symlink() ? "a link" : read_file(entry, SIZE_MAX).value();
        }
        return files;
    }

    [[nodiscard]] std::vector<std::string> shipped() const {
        std::vector<std::string> paths;
        for (const auto& [path, content] : files_in(options.output / "assets")) paths.push_back(path);
        return paths;
    }

    TempFolder folder;
    std::filesystem::path project = folder.path() / "project";
    ExportOptions options{
        .path = project, .output = folder.path() / "out", .players = folder.path() / "players", .json = true};
    nlohmann::json result;
    std::ostringstream err;
};

} // namespace troupe::testing
