#pragma once

#include "troupe/navigation/walker.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

namespace troupe::navigation {

/// Follows a scene's agents, decides when each plans, and walks them. A resource of `NavigationModule`.
class Navigator {
public:
    explicit Navigator(App& app);

    /// Catches up with the `NavAgent` and `NavMesh` components.
    void follow_agents();
    /// Both bring the agent's `NavReadState` up to date at once.
    void send(Entity entity, std::optional<Vec3> target);
    void halt(Entity entity);
    void update();

    /// Null until an agent has been given a target.
    [[nodiscard]] const TiledMesh* mesh() const { return baked_ ? &baked_->mesh : nullptr; }

private:
    struct Agent {
        Handle handle = Handle::Null;
        Walker walker;
        bool is_queued = false;
        /// Whether tiles have been dropped for the plan that it is waiting for.
        bool has_made_room = false;
        /// The frame before which its searches are kept brief, and whether it waits for that to search again.
        std::uint64_t rests_until = 0;
        bool is_waiting = false;
        /// The last frame in which a command made it plan, and how many did.
        std::uint64_t command_frame = 0;
        int command_plans = 0;
    };

    struct Baked {
        Baked(App& app, const NavMesh& size) : mesh(app, size), query(mesh) {}

        TiledMesh mesh;
        MeshQuery query;
        /// The last frame in which it caught up with the colliders, and its revision when routes were last checked.
        std::optional<std::uint64_t> frame;
        std::uint64_t revision = 0;
        /// The frame before which every agent's searches are kept brief.
        std::uint64_t rests_until = 0;
    };

    [[nodiscard]] Agent* commanded(Entity entity);
    void refresh_mesh();
    void check_routes();
    /// Nothing if its transform cannot be used.
    std::optional<Pose> locate(Entity entity, Agent& agent);
    void plan(Entity entity, Agent& agent);
    void give_up(Entity entity, Agent& agent);
    [[nodiscard]] bool is_resting(const Agent& agent) const;
    void make_room();
    void plan_in_turn();
    void walk(Entity entity, Agent& agent);
    void publish(Entity entity, const Agent& agent);
    void warn(Entity entity, std::string_view message);

    App* app_;
    WarnOnce warnings_;
    Watch agent_changes_;
    Watch size_changes_;
    NavMesh size_;
    std::map<Entity, Agent> agents_;
    /// Those that wait to plan in their turn.
    std::deque<Entity> queue_;
    std::unique_ptr<Baked> baked_;
};

} // namespace troupe::navigation
