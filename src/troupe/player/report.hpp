#pragma once

#include "troupe/base/entity.hpp"

#include <iosfwd>
#include <span>
#include <string>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

class Game;

/// As the report shows it.
[[nodiscard]] std::string state_hash_of(const App& app);

/// The JSON of `--report`.
void write_report(const Game& game, std::span<const Entity> shown, std::ostream& out);

/// A few lines for a person.
void write_summary(const Game& game, std::ostream& out);

} // namespace troupe::player
