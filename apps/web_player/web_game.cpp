#include "web_game.hpp"

#include "flags.hpp"

#include "troupe/assets/asset_server.hpp"
#include "troupe/baked/baked_assets.hpp"
#include "troupe/baked/pack.hpp"
#include "troupe/base/file.hpp"
#include "troupe/player/report.hpp"

#include <chrono>
#include <iostream>
#include <sstream>

namespace troupe::web {
namespace {

namespace fs = std::filesystem;

constexpr const char* pack_file = "/game.pack";
constexpr const char* game_folder = "/game";
/// The page can answer nothing while frames run.
constexpr std::chrono::milliseconds longest_burst{200};

std::expected<void, std::string> unpack() {
    const std::expected<std::string, FileError> pack = read_file(pack_file, SIZE_MAX);
    if (!pack) return std::unexpected{pack.error().message};
    fs::remove(pack_file);
    const auto files = baked::read_pack(*pack);
    if (!files) return std::unexpected{files.error()};
    fs::create_directory(game_folder);
    for (const auto& [path, bytes] : *files) {
        const std::expected<void, FileError> written = write_file(fs::path{game_folder} / path, bytes);
        if (!written) return std::unexpected{written.error().message};
    }
    return {};
}

} // namespace

WebGame::WebGame(Setup setup) {
    options_.path = game_folder;
    options_.threads = 1;
    options_.data = "/saved";
    options_.plays_sound = true;
    options_.window = true;
    options_.setup = [own = std::move(setup)](App& app) {
        baked::add_loaders(*app.resource<AssetServer>());
        if (own) own(app);
    };
}

std::expected<void, std::string> WebGame::set_flag(std::string_view name, std::string_view value) {
    return apply_flag(options_, name, value);
}

std::expected<void, std::string> WebGame::load() {
    if (const auto unpacked = unpack(); !unpacked) return std::unexpected{"cannot read game.pack: " + unpacked.error()};
    if (!game_.emplace(options_, player::Target{.root = game_folder}, std::cout).load()) {
        return std::unexpected{take_errors()};
    }
    const std::expected<player::Screen*, Diagnostic> screen = game_->screen();
    if (!screen) return std::unexpected{screen.error().message};
    screen_ = *screen;
    return {};
}

bool WebGame::advance(double elapsed) {
    const RunOptions& options = game_->options();
    if (!options.window) {
        const auto end = std::chrono::steady_clock::now() + longest_burst;
        while (!game_->is_over()) {
            if (std::chrono::steady_clock::now() > end) return true;
            game_->step(options.dt.value_or(Time::fixed_dt));
        }
    } else if (!game_->is_over() && screen_->read_input()) {
        game_->step(options.dt.value_or(clock_.tick(elapsed)));
    }
    // The page shows errors itself, in full.
    screen_->show({});
    return !game_->is_over();
}

void WebGame::report_unsaved(std::string_view cause) {
    game_->app().log().report({.phase = Phase::Runtime,
                               .code = "FileUnwritable",
                               .message = "cannot keep the saved data: " + std::string{cause}});
}

std::string WebGame::take_errors() {
    Diagnostics fresh;
    for (const auto& rows = game_->errors().rows(); errors_taken_ < rows.size(); ++errors_taken_) {
        fresh.push_back(rows[errors_taken_].problem);
    }
    return render(fresh);
}

std::string WebGame::report() {
    std::ostringstream json;
    player::write_report(*game_, game_->select_shown(), json);
    return std::move(json).str();
}

} // namespace troupe::web
