#include "troupe/navigation/navigator.hpp"

#include "troupe/colliders/characters.hpp"
#include "troupe/navigation/checked.hpp"
#include "troupe/navigation/tile_baker.hpp"
#include "troupe/world/app.hpp"

#include <format>
#include <ranges>
#include <utility>

namespace troupe::navigation {
namespace {

using Need = Walker::Need;

constexpr int most_plans_in_turn = 16;
/// Past this, an agent's commands in one frame share the one plan that follows the scripts.
constexpr int most_command_plans = 4;
/// A search that runs out of room takes a good part of a second, so a crowd must not make one each. The agent that made
/// it rests longer, to give the others a turn.
constexpr std::uint64_t frames_of_rest_for_all = 300;
constexpr std::uint64_t frames_of_rest_for_one = 1'800;

} // namespace

Navigator::Navigator(App& app)
    : app_(&app), warnings_(app, "navigation"), agent_changes_(app.scene().watch<NavAgent>()),
      size_changes_(app.scene().watch<NavMesh>()) {}

void Navigator::follow_agents() {
    Scene& scene = app_->scene();
    auto* characters = app_->resource<Characters>();
    const Changes changes = agent_changes_.drain();
    for (const Changes::Removal& removal : changes.removed) {
        agents_.erase(removal.entity);
        if (characters != nullptr) characters->agents.erase(removal.entity);
        scene.remove<NavReadState>(removal.entity);
    }
    // So a scene that is loaded or restored plays the same, whatever was baked before it.
    if (agents_.empty()) {
        baked_.reset();
        queue_.clear();
    }
    for (const Handle handle : changes.changed) {
        const Entity entity = scene.entity_of(handle);
        Agent& agent = agents_[entity];
        agent.handle = handle;
        if (characters != nullptr) characters->agents.insert(entity);
        agent.walker.settings = checked_agent(*scene.get<NavAgent>(handle), scene.name_of(entity), warnings_);
        publish(entity, agent);
    }

    if (const Changes sizes = size_changes_.drain(); sizes.changed.empty() && sizes.removed.empty()) return;
    if (const NavMesh size = checked_size(scene, warnings_); std::exchange(size_, size) != size) {
        baked_.reset();
        for (Agent& agent : agents_ | std::views::values) agent.walker.lose_route();
    }
}

void Navigator::send(Entity entity, std::optional<Vec3> target) {
    Agent* agent = commanded(entity);
    if (agent == nullptr) return warn(entity, "`nav_set_destination` is ignored: it has no NavAgent");
    if (!target) return warn(entity, "`nav_set_destination` is ignored: it needs the vector `target`");
    if (!is_finite(*target)) {
        return warn(entity, "`nav_set_destination` is ignored: the target has a NaN or an infinity in it");
    }

    const std::uint64_t frame = app_->time().frame;
    if (!baked_ || baked_->frame != frame) refresh_mesh();
    const bool is_located = locate(entity, *agent).has_value();
    agent->walker.aim(*target);
    if (is_located && agent->walker.need() == Need::Now) {
        if (std::exchange(agent->command_frame, frame) != frame) agent->command_plans = 0;
        agent->walker.lose_route();
        if (agent->command_plans++ < most_command_plans) plan(entity, *agent);
    }
    publish(entity, *agent);
}

void Navigator::halt(Entity entity) {
    Agent* agent = commanded(entity);
    if (agent == nullptr) return warn(entity, "there is nothing to halt: it has no NavAgent");
    agent->walker.halt();
    agent->has_made_room = false;
    publish(entity, *agent);
}

void Navigator::update() {
    follow_agents();
    const auto is_bound = [](const Agent& agent) { return agent.walker.target().has_value(); };
    if (std::ranges::any_of(agents_ | std::views::values, is_bound)) {
        refresh_mesh();
        for (auto& [entity, agent] : agents_) {
            if (agent.walker.need() == Need::InTurn && !std::exchange(agent.is_queued, true)) queue_.push_back(entity);
        }
        plan_in_turn();
    }
    for (auto& [entity, agent] : agents_) {
        if (is_bound(agent)) walk(entity, agent);
        publish(entity, agent);
    }
}

Navigator::Agent* Navigator::commanded(Entity entity) {
    follow_agents();
    const auto found = agents_.find(entity);
    return found != agents_.end() ? &found->second : nullptr;
}

void Navigator::refresh_mesh() {
    if (!baked_) baked_ = std::make_unique<Baked>(*app_, size_);
    baked_->frame = app_->time().frame;
    baked_->mesh.refresh();
    check_routes();
}

void Navigator::check_routes() {
    if (std::exchange(baked_->revision, baked_->mesh.revision()) == baked_->mesh.revision()) return;
    for (Agent& agent : agents_ | std::views::values) agent.walker.check_route(baked_->mesh.detour());
}

std::optional<Pose> Navigator::locate(Entity entity, Agent& agent) {
    const Pose pose{app_->scene(), entity};
    if (!is_finite(pose.local()) || !is_finite(pose.position())) {
        warn(entity, "its NavAgent cannot walk: its transform has a NaN or an infinity in it");
        agent.walker.lose_route();
        return std::nullopt;
    }
    agent.walker.stand_at(pose.position(), baked_->mesh.grid());
    return pose;
}

void Navigator::plan(Entity entity, Agent& agent) {
    TiledMesh& mesh = baked_->mesh;
    Walker& walker = agent.walker;
    agent.is_waiting = false;
    baked_->query.keep_brief(is_resting(agent));
    const Walker::Plan outcome = walker.plan(baked_->query, mesh.grid());
    const Shortage shortage = mesh.take_shortage();
    if (const std::optional<Vec3> place = mesh.take_failure()) {
        warn(entity, std::format("the navmesh has a hole around x = {:.0f}, z = {:.0f}, where a tile would need more "
                                 "than {} polygons; a smaller `agent_radius` makes the tiles smaller",
                                 place->x, place->z, most_polygons_in_a_tile));
    }
    if (outcome == Walker::Plan::Found || shortage == Shortage::None) {
        agent.has_made_room = false;
        if (outcome != Walker::Plan::OffMesh) return;
        return warn(entity, "its NavAgent has no path, since it is not on the navmesh: it must stand on a solid "
                            "Collider that has no script and no moving body, with room around it");
    }

    if (shortage == Shortage::Time) {
        walker.lose_route();
    } else if (is_resting(agent)) {
        agent.is_waiting = true;
    } else if (!std::exchange(agent.has_made_room, true)) {
        make_room();
        plan(entity, agent);
    } else {
        give_up(entity, agent);
    }
}

bool Navigator::is_resting(const Agent& agent) const {
    return app_->time().frame < std::max(agent.rests_until, baked_->rests_until);
}

void Navigator::give_up(Entity entity, Agent& agent) {
    make_room();
    agent.has_made_room = false;
    agent.is_waiting = true;
    agent.rests_until = app_->time().frame + frames_of_rest_for_one;
    baked_->rests_until = app_->time().frame + frames_of_rest_for_all;
    warn(entity, std::format("its NavAgent has no path: the search would need more than {} tiles of navmesh, or more "
                             "polygons than one search can visit; give it a nearer target",
                             most_tiles));
}

void Navigator::make_room() {
    std::set<TileKey> in_use;
    for (const Agent& agent : agents_ | std::views::values) {
        if (!agent.walker.route()) continue;
        for (const Spot& spot : agent.walker.route()->ahead()) {
            if (baked_->mesh.detour().isValidPolyRef(spot.polygon)) in_use.insert(baked_->mesh.tile_of(spot.polygon));
        }
    }
    baked_->mesh.keep_only(in_use);
    // No route is touched, and no wall has changed.
    baked_->revision = baked_->mesh.revision();
}

void Navigator::plan_in_turn() {
    for (int plans = 0; plans < most_plans_in_turn && !queue_.empty(); queue_.pop_front()) {
        const auto found = agents_.find(queue_.front());
        if (found == agents_.end()) continue;
        auto& [entity, agent] = *found;
        agent.is_queued = false;
        if (agent.walker.need() != Need::InTurn || !locate(entity, agent)) continue;
        plan(entity, agent);
        ++plans;
    }
}

void Navigator::walk(Entity entity, Agent& agent) {
    std::optional<Pose> pose = locate(entity, agent);
    if (!pose) return;
    const auto dt = static_cast<float>(app_->time().dt);
    agent.walker.look_ahead(dt, baked_->mesh.grid());
    if (agent.walker.need() == Need::Now || (agent.is_waiting && !is_resting(agent))) plan(entity, agent);
    if (!agent.walker.route()) return;
    const Transform before = pose->local();
    if (!agent.walker.walk(*pose, baked_->query, dt)) {
        warn(entity, "its NavAgent cannot walk: a parent's scale is zero");
        agent.walker.lose_route();
    } else if (pose->local() != before) {
        app_->scene().set_transform(entity, pose->local());
    }
}

void Navigator::publish(Entity entity, const Agent& agent) {
    Scene& scene = app_->scene();
    const NavReadState state = agent.walker.read_state();
    const auto* shown = scene.get<NavReadState>(agent.handle);
    if (shown == nullptr || *shown != state) scene.insert(entity, state);
}

void Navigator::warn(Entity entity, std::string_view message) {
    warnings_.of_entity(app_->scene().name_of(entity), message);
}

} // namespace troupe::navigation
