#pragma once

#include "troupe/script/script_api.hpp"
#include "troupe/world/app.hpp"

#include <vector>

namespace troupe {

/// Declares the functions that every game has: transforms, vectors, spawning and components.
void declare_base_api(ScriptApi& api);

/// Gives them to the scripts of an app. It adds a `ScriptModule` if there is none.
class BaseApiModule final : public Module {
public:
    [[nodiscard]] std::string_view name() const override { return "base_api"; }
    void build(App& app) override;
    void remove(App& app) override;

private:
    std::vector<ScriptApi::Function> declared_;
};

} // namespace troupe
