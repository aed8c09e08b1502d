#include "troupe/api/commands.hpp"

#include "troupe/base/problem_text.hpp"

#include <format>

namespace troupe::api {

Entity resolve(const Scene& scene, const Who& who) {
    if (const auto* name = std::get_if<std::string>(&who.target)) return scene.find(*name);
    const Entity entity = std::get<Entity>(who.target);
    return scene.is_alive(entity) ? entity : Entity{};
}

std::unexpected<std::string> refusal(const Diagnostic& error) {
    return std::unexpected{message_with_hint(error)};
}

std::unexpected<std::string> not_finite(std::string_view what) {
    return std::unexpected{std::format("{} cannot hold NaN or infinity", what)};
}

std::string in_function(std::string_view function, const std::string& error) {
    return std::format("{}: {}", function, error);
}

Outcome place(Scene& scene, Entity entity, const Transform& transform) {
    if (!is_finite(transform)) return not_finite("a transform");
    scene.set_transform(entity, transform);
    return {};
}

} // namespace troupe::api
