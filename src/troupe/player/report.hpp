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
class JsonWriter;

/// Parts of the report: the members of one of its `entities`, and the values of `shared` and `text`.
void write_entity_fields(JsonWriter& json, const App& app, Entity entity);
void write_shared(JsonWriter& json, const App& app);
void write_drawn_text(JsonWriter& json, const App& app);

/// As the report shows it.
[[nodiscard]] std::string state_hash_of(const App& app);

/// The JSON of `--report`.
void write_report(const Game& game, std::span<const Entity> shown, std::ostream& out);

/// A few lines for a person.
void write_summary(const Game& game, std::ostream& out);

} // namespace troupe::player
