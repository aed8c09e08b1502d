#pragma once

#include "troupe/script/script_api.hpp"

namespace troupe::api {

void declare_context(ScriptApi& api);
void declare_transforms(ScriptApi& api);
void declare_hierarchy(ScriptApi& api);

void declare_lookups(ScriptApi& api);
void declare_spawning(ScriptApi& api);
void declare_reflection(ScriptApi& api);
void declare_appearance(ScriptApi& api);
void declare_cameras(ScriptApi& api);

void declare_scenes(ScriptApi& api);
void declare_game_values(ScriptApi& api);
void declare_input(ScriptApi& api);
void declare_gamepads(ScriptApi& api);
void declare_drawing(ScriptApi& api);

void declare_messages(ScriptApi& api);
void declare_timers(ScriptApi& api);

void declare_math(ScriptApi& api);
void declare_random(ScriptApi& api);
void declare_json(ScriptApi& api);
void declare_logging(ScriptApi& api);

} // namespace troupe::api
