#include "troupe/navigation/checked.hpp"

#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"

#include <cmath>
#include <format>
#include <optional>

namespace troupe::navigation {
namespace {

constexpr float largest_agent = 1'000;

NavMesh in_range(NavMesh size, std::string_view name, WarnOnce& warnings) {
    const auto check = [&](float NavMesh::* field, std::string_view field_name, bool may_be_zero, float most) {
        const float value = size.*field;
        if ((value > 0 || (may_be_zero && value == 0)) && value <= most) return;
        size.*field = NavMesh{}.*field;
        warnings.of_entity(name, std::format("its NavMesh's `{}` must be a number {} {}, so {} is used", field_name,
                                             may_be_zero ? "from 0 to" : "above 0 and at most", most, size.*field));
    };
    check(&NavMesh::agent_radius, "agent_radius", false, largest_agent);
    check(&NavMesh::agent_height, "agent_height", false, largest_agent);
    check(&NavMesh::max_slope, "max_slope", true, 90);
    check(&NavMesh::step_height, "step_height", true, largest_agent);
    return size;
}

} // namespace

NavMesh checked_size(const Scene& scene, WarnOnce& warnings) {
    std::optional<NavMesh> first;
    std::string_view first_name;
    scene.each<NavMesh>([&](Entity entity, const NavMesh& written) {
        const std::string_view name = scene.name_of(entity);
        const NavMesh size = in_range(written, name, warnings);
        if (!first) {
            first = size;
            first_name = name;
        } else if (size != *first) {
            warnings.of_entity(
                name, std::format("its NavMesh is ignored: a scene has one navmesh, and `{}` sets it", first_name));
        }
    });
    return first.value_or(NavMesh{});
}

NavAgent checked_agent(NavAgent agent, std::string_view name, WarnOnce& warnings) {
    const auto check = [&](float& value, std::string_view field) {
        if (value >= 0 && std::isfinite(value)) return;
        value = 0;
        warnings.of_entity(name, std::format("its NavAgent's `{}` is negative or not finite, so 0 is used", field));
    };
    check(agent.speed, "speed");
    check(agent.turn_speed, "turn_speed");
    check(agent.stopping_distance, "stopping_distance");
    return agent;
}

} // namespace troupe::navigation
