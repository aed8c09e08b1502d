#pragma once

// All the files of a game as one, so that a page fetches it once and no server meets a file's name.

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::baked {

struct PackedFile {
    /// From the project's root, with forward slashes.
    std::string_view path;
    std::string_view bytes;
};

[[nodiscard]] std::string empty_pack();
void add_to_pack(std::string& pack, PackedFile file);

/// The views are into `pack`, and no path leads out of the folder that it is joined to. Fails with the cause alone.
[[nodiscard]] std::expected<std::vector<PackedFile>, std::string> read_pack(std::string_view pack);

} // namespace troupe::baked
