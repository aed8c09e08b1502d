// The scenes of bench/navigation with no scripts and no entities for the agents: Detour's own queries in a plain loop,
// on the same tiles. It searches for every new target, and neither straightens paths nor turns agents.

#include "common.hpp"
#include "troupe/colliders/collider_module.hpp"
#include "troupe/navigation/tiled_mesh.hpp"

#include <DetourNavMeshQuery.h>

#include <chrono>
#include <random>
#include <string>

namespace troupe::bench {
namespace {

using navigation::Floats;
using navigation::floats_of;
using navigation::point_at;

constexpr float dt = 1.0F / 60;
constexpr int most_corners = 256;

struct Agent {
    dtPolyRef polygon = 0;
    /// The next is the last.
    std::vector<Vec3> corners;
};

void build_yard(Scene& scene) {
    const auto box = [&](Vec3 centre, Vec3 half) {
        scene.insert(scene.spawn({.transform = {centre}}).value(), Collider{Collider::Box{half}});
    };
    box({0, -0.5F, 0}, {50, 0.5F, 50});
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 10; ++column) {
            box({static_cast<float>((column * 10) - 45), 1, static_cast<float>((row * 10) - 45)},
                (row + column) % 2 == 0 ? Vec3{3, 1, 0.25F} : Vec3{0.25F, 1, 3});
        }
    }
}

class Crowd {
public:
    explicit Crowd(const dtNavMesh& mesh) { query_.init(&mesh, 4'096); }

    [[nodiscard]] dtPolyRef polygon_at(Vec3 point) const {
        dtPolyRef polygon = 0;
        query_.findNearestPoly(floats_of(point).data(), Floats{1, 2, 1}.data(), &filter_, &polygon, nullptr);
        return polygon;
    }

    void send(Agent& agent, Vec3 from, Vec3 to) const {
        std::array<dtPolyRef, most_corners> path;
        std::array<Floats, most_corners> corners;
        int count = 0;
        query_.findPath(agent.polygon, polygon_at(to), floats_of(from).data(), floats_of(to).data(), &filter_,
                        path.data(), &count, most_corners);
        query_.findStraightPath(floats_of(from).data(), floats_of(to).data(), path.data(), count, corners[0].data(),
                                nullptr, nullptr, &count, most_corners);
        agent.corners.clear();
        while (--count > 0) agent.corners.push_back(point_at(corners.at(count).data()));
    }

    void walk(Agent& agent, Vec3& position) const {
        if (agent.corners.empty()) return;
        Vec3 goal = agent.corners.back();
        if (const float distance = navigation::level_distance(position, goal); distance > 5 * dt) {
            goal = position + ((goal - position) * (5 * dt / distance));
        } else {
            agent.corners.pop_back();
        }
        Floats reached{};
        std::array<dtPolyRef, 16> visited{};
        int count = 0;
        query_.moveAlongSurface(agent.polygon, floats_of(position).data(), floats_of(goal).data(), &filter_,
                                reached.data(), visited.data(), &count, visited.size());
        agent.polygon = visited.at(count - 1);
        query_.getPolyHeight(agent.polygon, reached.data(), &reached[1]);
        position = point_at(reached.data());
    }

private:
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
};

void run(bool chases, int frames) {
    App app{{.threads = 1}};
    app.add_module<ColliderModule>();
    build_yard(app.scene());
    navigation::TiledMesh mesh{app, {}};
    mesh.refresh();
    mesh.bake({{-50, 0, -50}, {50, 0, 50}});
    const Crowd crowd{mesh.detour()};

    std::vector<Transform> transforms(1'000);
    std::vector<Agent> agents(transforms.size());
    for (std::size_t index = 0; index < agents.size(); ++index) {
        transforms[index].translation = {static_cast<float>(index % 9 * 10) - 40, 0,
                                         (static_cast<float>(index) * 0.09F) - 45};
        agents[index].polygon = crowd.polygon_at(transforms[index].translation);
    }

    std::minstd_rand random;
    std::uniform_real_distribution<float> across{-45, 45};
    std::vector<double> frame_ms;
    for (int frame = 1; frame <= frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t index = 0; index < agents.size(); ++index) {
            Vec3& position = transforms[index].translation;
            if (chases) {
                crowd.send(agents[index], position, {(static_cast<float>(frame) * dt * 6) - 30, 0, 40});
            } else if (agents[index].corners.empty()) {
                crowd.send(agents[index], position, {across(random), 0, static_cast<float>(random() % 9 * 10) - 40});
            }
            crowd.walk(agents[index], position);
        }
        frame_ms.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    print_report(transforms, std::move(frame_ms));
}

} // namespace
} // namespace troupe::bench

int main(int argc, char** argv) {
    if (argc != 3) {
        std::println(stderr, "usage: troupe_bench_navigation wander|chase FRAMES");
        return 2;
    }
    troupe::bench::run(std::string{argv[1]} == "chase", std::stoi(argv[2]));
}
