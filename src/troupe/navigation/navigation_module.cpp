#include "troupe/navigation/navigation_module.hpp"

#include "troupe/colliders/collider_module.hpp"
#include "troupe/navigation/components.hpp"
#include "troupe/navigation/navigator.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/prelude.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/action.hpp"

namespace troupe {
namespace {

class NavigationExtension final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return NavigationModule::module_name; }

    void declare(ScriptApi& api) override {
        api.section("Navigation");
        api.action<Vec3>("nav_set_destination", {"target"}, "Sends this entity's `NavAgent` to a point in the world.");
        api.action<>("nav_clear_destination", {}, "Halts this entity's `NavAgent`, and clears its target.");
        api.function("nav_stop", {}, "The same as `nav_clear_destination`, whose action it sends.",
                     [](CommandContext& context) { context.push_command({.name = "nav_clear_destination"}); });
    }
};

void declare_navigation_components(TypeRegistry& types) {
    types.add<NavMesh>("NavMesh")
        .field<&NavMesh::agent_radius>("agent_radius")
        .field<&NavMesh::agent_height>("agent_height")
        .field<&NavMesh::max_slope>("max_slope")
        .field<&NavMesh::step_height>("step_height")
        .addable();
    types.add<NavAgent>("NavAgent")
        .field<&NavAgent::speed>("speed")
        .field<&NavAgent::turn_speed>("turn_speed")
        .field<&NavAgent::stopping_distance>("stopping_distance")
        .addable();
    types.add<NavReadState>("NavReadState")
        .field<&NavReadState::has_target>("has_target", {.transient = true})
        .field<&NavReadState::has_path>("has_path", {.transient = true})
        .field<&NavReadState::is_at_destination>("is_at_destination", {.transient = true})
        .field<&NavReadState::distance_to_destination>("distance_to_destination", {.transient = true});
}

} // namespace

void NavigationModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.add_module<ColliderModule>();
    declare_navigation_components(app.types());
    app.resource<ScriptExtensions>()->add<NavigationExtension>();

    auto& navigator = app.insert_resource<navigation::Navigator>(app);
    app.observe("nav_set_destination", [&navigator](Scene&, const ScriptAction& action) {
        navigator.send(action.target, action.get<Vec3>("target"));
    });
    for (const std::string_view name : {"nav_clear_destination", "nav_stop"}) {
        app.observe(name, [&navigator](Scene&, const ScriptAction& action) { navigator.halt(action.target); });
    }
    script::add_prelude(app, [&navigator](App&) { navigator.follow_agents(); });
    app.add_system(Schedule::Update, [&navigator](App&) { navigator.update(); });
}

} // namespace troupe
