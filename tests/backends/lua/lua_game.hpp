#pragma once

#include "support/test_game.hpp"
#include "troupe/backends/lua/lua_module.hpp"

#include <algorithm>

namespace troupe::testing {

class LuaGame : public TestGame {
public:
    explicit LuaGame(const GameOptions& options = {}) : TestGame(options) { app.add_module<LuaModule>(); }

    /// Runs a script on a new entity for some frames.
    Entity run(std::string_view source, int frames = 1) {
        const Entity entity = spawn_scripted("a.lua", source);
        step(frames);
        return entity;
    }

    /// The error that paused the entity, or an empty one.
    [[nodiscard]] Diagnostic error(Entity entity) {
        const ScriptError* found = host().error_of(entity);
        return found != nullptr ? found->diagnostic : Diagnostic{};
    }

    /// With no white space, and no comma before a closing bracket.
    [[nodiscard]] std::string state(Entity entity) {
        std::string text;
        for (const char letter : variables(entity)) {
            if (std::string_view{")]}"}.contains(letter) && text.ends_with(',')) text.pop_back();
            if (letter != ' ' && letter != '\n') text += letter;
        }
        return text;
    }
};

} // namespace troupe::testing
