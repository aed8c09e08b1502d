// What the page calls. A text that one of these returns lasts until the next call.

#include "web_game.hpp"

/// A game's own, as for `troupe_add_program`.
void setup(troupe::App& app);

namespace troupe::web {

struct Player {
    WebGame game;
    std::string answer;

    const char* hold(std::string text) { return (answer = std::move(text)).c_str(); }
};

} // namespace troupe::web

using troupe::web::Player;

extern "C" {

/// It lasts as long as the page.
Player* troupe_create() {
    return new Player{troupe::web::WebGame{setup}};
}

/// These two give why they failed, or an empty text.
const char* troupe_set_flag(Player* player, const char* name, const char* value) {
    return player->hold(player->game.set_flag(name, value).error_or(""));
}

const char* troupe_load(Player* player) {
    return player->hold(player->game.load().error_or(""));
}

bool troupe_advance(Player* player, double elapsed) {
    return player->game.advance(elapsed);
}

void troupe_report_unsaved(Player* player, const char* cause) {
    player->game.report_unsaved(cause);
}

const char* troupe_take_errors(Player* player) {
    return player->hold(player->game.take_errors());
}

const char* troupe_report(Player* player) {
    return player->hold(player->game.report());
}
}
