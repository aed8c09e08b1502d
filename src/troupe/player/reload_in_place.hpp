#pragma once

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

/// For a paused game: swaps in the scripts and script objects whose assets have reloaded, with no time passing.
void reload_in_place(App& app);

} // namespace troupe::player
