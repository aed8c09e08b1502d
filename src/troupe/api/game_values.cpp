// Values that all scripts share, and values that outlive the process.

#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"
#include "troupe/api/saved_data.hpp"
#include "troupe/api/shared_values.hpp"

#include <format>
#include <stdexcept>
#include <utility>

namespace troupe::api {
namespace {

/// Queues `(store.*Change)(key, value, limits)`.
template <class Store, auto Change>
void queue_value(CommandContext& context, std::string_view function, ScriptName key, ScriptValue value) {
    const std::size_t held_bytes = key.text.size() + value.bytes();
    queue_as(context, function, held_bytes, [key = std::move(key.text), value = std::move(value)](App& app) {
        return (need<Store>(app).*Change)(key, value, app.limits());
    });
}

void shared_add(CommandContext& context, ScriptName key, ScriptValue number) {
    // Taking a `double` would lose the difference between an integer and a float.
    if (number.kind() != ScriptValue::Kind::Int && number.kind() != ScriptValue::Kind::Float) {
        throw std::invalid_argument{
            std::format("parameter `number` of `shared_add` must be a number, not {}", describe(number.kind()))};
    }
    queue_value<SharedValues, &SharedValues::add>(context, "shared_add", std::move(key), std::move(number));
}

} // namespace

void declare_game_values(ScriptApi& api) {
    api.section("Shared and saved values");
    api.function("shared_get", {"key"}, "A value that all scripts share, as this pass found it; nil if there is none.",
                 [](const GameContext& game, const ScriptName& key) { return need<SharedValues>(game).get(key.text); });
    api.function("shared_set", {"key", "value"}, "Shares a copy of a value, which outlives the scene. Nil removes it.",
                 [](CommandContext& context, ScriptName key, ScriptValue value) {
                     queue_value<SharedValues, &SharedValues::set>(context, "shared_set", std::move(key),
                                                                   std::move(value));
                 });
    api.function("shared_add", {"key", "number"},
                 "Adds to a shared number, which starts at 0. Every script's add counts, and integers stay integers.",
                 shared_add);
    api.function("save_data", {"key", "value"},
                 "Keeps a copy of a value for later runs; it is written when the frame ends. Nil removes it.",
                 [](CommandContext& context, ScriptName key, ScriptValue value) {
                     queue_value<SavedData, &SavedData::set>(context, "save_data", std::move(key), std::move(value));
                 });
    api.function("load_data", {"key"}, "What an earlier pass or run saved; nil if there is nothing.",
                 [](const GameContext& game, const ScriptName& key) { return need<SavedData>(game).get(key.text); });
}

} // namespace troupe::api
