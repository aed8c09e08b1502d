#include "troupe/exporter/web/web_target.hpp"

#include "troupe/base/file.hpp"
#include "troupe/exporter/web/game_pack.hpp"
#include "troupe/exporter/web/native_only.hpp"
#include "troupe/exporter/web/page.hpp"
#include "troupe/exporter/web/physics_hooks.hpp"

namespace troupe::exporter {
namespace {

namespace fs = std::filesystem;

Step find_web_player(const Job& job) {
    for (const char* file : {"player.wasm", "player.js", "page.js", "index.html"}) {
        if (std::error_code unknown; is_regular_file(job.player / file, unknown)) continue;
        return std::unexpected{Diagnostic{
            .code = "NoPlayer",
            .message = std::format("the web player has not been built: `{}` has no {}", job.player.string(), file),
            .hint = job.setup ? "this program has its own modules: give `./dev web` that folder and their sources"
                              : "run `./dev web` in Troupe's checkout; it fetches Emscripten and takes a few minutes"}};
    }
    return {};
}

Step write_into_draft(const Job& job, std::string_view name, std::string_view bytes) {
    const std::expected<void, FileError> written = write_file(job.draft / name, bytes);
    return written ? Step{} : cannot("write", job.draft / name, written.error().message);
}

Step write_page(const Job& job, std::uint64_t pack_bytes) {
    constexpr std::size_t largest_page = 16U << 20U;
    const std::expected<std::string, FileError> page = read_file(job.player / "index.html", largest_page);
    if (!page) return cannot("read", job.player / "index.html", page.error().message);
    std::error_code error;
    const std::uint64_t player_bytes = fs::file_size(job.player / "player.wasm", error);
    if (error) return cannot("read", job.player / "player.wasm", error.message());
    return write_into_draft(job, "index.html", fill_page(*page, job.project.name, player_bytes + pack_bytes));
}

} // namespace

Step write_web_game(const Job& job) {
    // First, so that nobody builds the player for a game that it cannot run.
    job.problems.append_range(find_native_only(job));
    job.problems.append_range(find_physics_hooks(job));
    if (has_errors(job.problems)) return {};
    const std::expected<std::string, Diagnostic> pack =
        find_web_player(job).and_then([&] { return bake_game_pack(job); });
    if (!pack) return std::unexpected{pack.error()};
    if (has_errors(job.problems)) return {};

    std::error_code error;
    fs::remove_all(job.assets, error);
    if (error) return cannot("remove", job.assets, error.message());
    return copy_player(job).and_then([&] { return write_into_draft(job, "game.pack", *pack); }).and_then([&] {
        return write_page(job, pack->size());
    });
}

} // namespace troupe::exporter
