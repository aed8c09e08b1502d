#include "troupe/script/prelude.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace troupe::script {
namespace {

/// Each module's hides the one before it, and starts with that one's systems, which only their own modules keep alive.
struct Preludes {
    std::vector<std::weak_ptr<App::System>> systems;
};

} // namespace

void add_prelude(App& app, App::System system) {
    Preludes preludes;
    if (const auto* earlier = app.resource<Preludes>()) preludes = *earlier;
    auto owned = std::make_shared<App::System>(std::move(system));
    preludes.systems.push_back(owned);
    app.insert_resource<Preludes>(std::move(preludes));
    app.on_module_removed([owned = std::move(owned)](App& /*world*/) mutable { owned.reset(); });
}

void run_preludes(App& app) {
    const auto* preludes = app.resource<Preludes>();
    if (preludes == nullptr) return;
    for (const std::weak_ptr<App::System>& entry : preludes->systems) {
        if (const auto system = entry.lock()) (*system)(app);
    }
}

} // namespace troupe::script
