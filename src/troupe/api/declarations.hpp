#pragma once

#include "troupe/script/script_api.hpp"

namespace troupe::api {

void declare_transforms(ScriptApi& api);

void declare_entities(ScriptApi& api);

void declare_messages(ScriptApi& api);
void declare_timers(ScriptApi& api);

void declare_math(ScriptApi& api);
void declare_random(ScriptApi& api);

} // namespace troupe::api
