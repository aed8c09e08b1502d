#pragma once

#include "troupe/script/script_api.hpp"

namespace troupe::api {

void declare_math(ScriptApi& api);
void declare_transforms(ScriptApi& api);
void declare_entities(ScriptApi& api);

} // namespace troupe::api
