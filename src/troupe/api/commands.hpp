#pragma once

// What the families of the API share to find entities and to queue changes to them.

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/operation_rates.hpp"
#include "troupe/script/packed_command.hpp"
#include "troupe/script/script_context.hpp"
#include "troupe/world/scene.hpp"

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::api {

/// Of a command: its error is why it was skipped.
using Outcome = std::expected<void, std::string>;

/// The live entity that `who` stands for, or none.
[[nodiscard]] Entity resolve(const Scene& scene, const Who& who);

[[nodiscard]] std::unexpected<std::string> refusal(const Diagnostic& error);
[[nodiscard]] std::unexpected<std::string> not_finite(std::string_view what);
[[nodiscard]] std::string in_function(std::string_view function, const std::string& error);

template <class T>
[[nodiscard]] Outcome outcome_of(const Scene::Result<T>& result) {
    if (result) return {};
    return refusal(result.error());
}

/// Sets a transform, unless it is not finite.
[[nodiscard]] Outcome place(Scene& scene, Entity entity, const Transform& transform);

/// Queues `change(app)`, whose error is put under the name of `function`, a literal.
template <class Change>
void queue_as(CommandContext& context, std::string_view function, std::size_t held_bytes, Change change,
              script::CommandSubject subject = {}) {
    script::queue_packed(
        context,
        [function, change = std::move(change)](App& app) -> Outcome {
            const Outcome done = change(app);
            if (done) return {};
            return std::unexpected{in_function(function, done.error())};
        },
        held_bytes, subject);
}

/// `change(app, entity)`, for the entity that `who` stands for now.
template <class Change>
Outcome change_found(App& app, const Who& who, const Change& change) {
    const std::expected<Entity, std::string> entity = who.find_in(app.scene());
    if (!entity) return std::unexpected{entity.error()};
    return change(app, *entity);
}

/// Queues `change(app, entity)`. A name is looked up when its turn comes, so it finds what earlier commands spawned.
template <class Change>
void queue_on(CommandContext& context, std::string_view function, Who who, std::size_t held_bytes, Change change,
              bool despawns = false) {
    held_bytes += who.bytes();
    const script::CommandSubject subject{script::subject_of(who).entity, despawns};
    queue_as(
        context, function, held_bytes,
        [who = std::move(who), change = std::move(change)](App& app) { return change_found(app, who, change); },
        subject);
}

/// The same for the script's own entity.
template <class Change>
void queue_on_self(CommandContext& context, std::string_view function, std::size_t held_bytes, Change change) {
    const Entity self = context.entity();
    // Entities with the scene's own ids are found in the order in which they lie, and need no hint.
    queue_as(context, function, held_bytes,
             [self, change = std::move(change)](App& app) { return change_found(app, Who{self}, change); },
             {(self.id & chosen_id_bit) != 0 ? self : Entity{}});
}

} // namespace troupe::api
