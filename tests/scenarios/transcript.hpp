#pragma once

#include "troupe/base/entity.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class App;
class ScriptApi;
} // namespace troupe

namespace troupe::testing {

/// Declares `show`, which logs its arguments in one form whatever the language.
void declare_show(ScriptApi& api);

/// What happens in an app, as the lines that a scenario expects.
class Transcript {
public:
    /// It must outlive `app`.
    void listen_to(App& app, const std::vector<std::string>& actions);
    /// The lines since the last call.
    [[nodiscard]] std::vector<std::string> take();

private:
    void add(std::string_view entity, std::string_view label, std::string_view text);

    const App* app_ = nullptr;
    std::vector<std::string> lines_;
};

} // namespace troupe::testing
