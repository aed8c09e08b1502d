#include "troupe/exporter/linux_target.hpp"

#include <format>

namespace troupe::exporter {

Step write_linux_game(const Job& job) {
    if (std::error_code unknown; is_regular_file(job.player / "game", unknown)) return copy_player(job);
    return std::unexpected{
        Diagnostic{.code = "NoPlayer",
                   .message = std::format("there is no player for Linux in `{}`", job.player.string()),
                   .hint = "it is built and installed with this program; move `bin` and `share` together"}};
}

} // namespace troupe::exporter
