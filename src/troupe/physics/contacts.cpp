#include "troupe/physics/contacts.hpp"

#include "troupe/script/script_host.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::physics {
namespace {

/// A contact ends farther out than it begins, so that a body which trembles does not make one after another.
constexpr double parting_distance = 0.02;
/// A sensor that only lies against something does not overlap it.
constexpr double least_overlap = 1e-4;

/// Scenery that was built touching never began to.
bool is_scenery(const Body& body) {
    return body.host == nullptr && !body.has_ever_moved && !body.walk && !body.is(BodyType::Kinematic);
}

/// Whether one went right through the other since the last step.
bool has_passed(const Body& body, const Body& other) {
    const btVector3 motion = body.travel - other.travel;
    if (!body.shape->is_convex || motion.length() < body.shape->inner_radius) return false;
    const Solid start = body.solid().moved(-motion);
    return !is_within(start, other.solid(), 0) && sweep(start, motion, other.solid(), {-least_overlap, 0});
}

} // namespace

bool is_scripted(const Scene& scene, Entity entity) {
    return scene.has<Script>(entity) || scene.has<Scripts>(entity);
}

void Contacts::add(Body& a, Body& b) {
    Body& first = a.order < b.order ? a : b;
    Body& second = a.order < b.order ? b : a;
    if (!found_.empty() && found_.back().first == &first && found_.back().second == &second) return;
    found_.push_back({{first.order, second.order}, &first, &second, a.is_sensor() || b.is_sensor()});
}

void Contacts::search_around(Body& body, const ColliderIndex& index) {
    // Bullet has found what a dynamic body touches.
    const bool needs_solids = body.host == nullptr;
    if (!needs_solids && !index.has_sensors()) return;
    const auto consider = [&](Body& other) {
        if (&other == &body) return;
        const bool is_overlap = body.is_sensor() || other.is_sensor();
        if (!is_overlap && (is_scenery(body) && (is_scenery(other) || other.host != nullptr))) return;
        const bool meets = is_overlap
                               ? is_within(body.solid(), other.solid(), -least_overlap) || has_passed(body, other)
                               : is_within(body.solid(), other.solid(), touching_distance);
        if (meets && !are_attached(body, other)) add(body, other);
    };
    const Bounds area = body.solid().bounds().swept(-body.travel).grown(touching_distance);
    index.sensors_in(area, consider);
    if (needs_solids) index.solids_in(area, consider);
}

bool Contacts::are_attached(const Body& a, const Body& b) const {
    if (a.carrier() && a.carrier() == b.carrier()) return true;
    const Body& upper = a.above.frame.ancestors < b.above.frame.ancestors ? a : b;
    const Body& lower = &upper == &a ? b : a;
    const auto moves_with = [](const Body& body) { return body.is_dynamic() ? body.entity : body.above.dynamic; };
    if (moves_with(a) && moves_with(a) == moves_with(b)) return true;
    if (lower.carrier() == lower.entity) return false;
    Entity above = lower.entity;
    for (std::size_t depth = lower.above.frame.ancestors; depth > upper.above.frame.ancestors; --depth) {
        above = app_->scene().parent_of(above);
    }
    return above == upper.entity;
}

bool Contacts::lasts(const Touch& touch) const {
    const Body& a = *touch.first;
    const Body& b = *touch.second;
    if (!a.shape || !b.shape || touch.is_overlap != (a.is_sensor() || b.is_sensor())) return false;
    if (!a.is_moved && !b.is_moved) return true;
    return is_within(a.solid(), b.solid(), touch.is_overlap ? 0 : parting_distance) && !are_attached(a, b);
}

void Contacts::end_step(std::span<Body* const> stirred, const ColliderIndex& index) {
    for (Body* body : stirred) {
        if (body->is_moved && body->shape) search_around(*body, index);
    }
    std::ranges::sort(found_, {}, &Touch::key);
    found_.erase(std::ranges::unique(found_, {}, &Touch::key).begin(), found_.end());

    std::vector<Touch> next;
    next.reserve(std::max(found_.size(), touches_.size()));
    std::vector<Touch> begun;
    auto found = found_.begin();
    const auto begin_one = [&] {
        begun.push_back(*found);
        next.push_back(*found++);
    };
    for (const Touch& old : touches_) {
        while (found != found_.end() && found->key < old.key) begin_one();
        const bool is_found = found != found_.end() && found->first == old.first && found->second == old.second &&
                              found->is_overlap == old.is_overlap;
        if (is_found) ++found;
        if (is_found || lasts(old)) {
            next.push_back(old);
        } else {
            report(old, false);
        }
    }
    while (found != found_.end()) begin_one();
    // After all that ended, so that a script leaves one zone before it enters the next.
    for (const Touch& touch : begun) report(touch, true);
    touches_ = std::move(next);
    found_.clear();
}

void Contacts::report(const Touch& touch, bool has_begun) {
    Scene& scene = app_->scene();
    auto* host = app_->resource<ScriptHost>();
    for (Body* body : {touch.first, touch.second}) {
        if (scene.is_alive(body->entity)) body->name = scene.name_of(body->entity);
    }
    for (const auto& [body, other] : {std::pair{touch.first, touch.second}, std::pair{touch.second, touch.first}}) {
        if (host != nullptr && is_scripted(scene, body->entity) && (touch.is_overlap || has_begun)) {
            const ScriptHook of_sensor = has_begun ? ScriptHook::Enter : ScriptHook::Exit;
            host->notify(touch.is_overlap ? of_sensor : ScriptHook::Collision, body->entity, {other->entity});
        }
        if (body->is_gone) continue;

        CollisionReadState& state = body->contacts;
        if (!state.entered && !state.exited) told_.push_back(body->entity);
        body->touches = has_begun ? body->touches + 1 : body->touches - 1;
        state.colliding = body->touches != 0;
        if (!std::exchange(has_begun ? state.entered : state.exited, true)) {
            (has_begun ? state.entered_name : state.exited_name) = other->name;
        }
        scene.insert(body->entity, state);
    }
}

void Contacts::begin_frame(FunctionRef<Body*(Entity)> find) {
    for (const Entity entity : std::exchange(told_, {})) {
        Body* body = find(entity);
        if (body == nullptr) continue;
        body->contacts = {.colliding = body->touches != 0};
        app_->scene().insert(entity, body->contacts);
    }
}

void Contacts::clear() {
    touches_.clear();
    told_.clear();
}

} // namespace troupe::physics
