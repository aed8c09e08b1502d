// The workloads as a C++ programmer would write them: an array of transforms, an array of state, and a plain loop.

#include "common.hpp"
#include "troupe/base/math.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <print>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::bench {
namespace {

constexpr float dt = 1.0F / 60.0F;

float cycle(std::int64_t value, int period) {
    return static_cast<float>(value % period);
}

std::int64_t scatter(std::int64_t index) {
    return ((index * index * 31) + (index * 7919) + 12345) % 1000003;
}

struct Spin {
    float speed;

    Spin(int index, Transform& /*transform*/) : speed(1.0F + (cycle(index, 7) * 0.25F)) {}

    void update(Transform& transform) const { rotate_y(transform, dt * speed); }
};

struct Bounce {
    static constexpr float gravity = 9.81F;
    static constexpr float restitution = 0.8F;

    Vec3 velocity;

    Bounce(int index, Transform& transform)
        : velocity{(cycle(index, 5) * 0.2F) - 0.4F, 0, (cycle(index, 3) * 0.3F) - 0.3F} {
        transform.translation = {cycle(index, 100) * 0.1F, 0.5F + (cycle(scatter(index), 97) * 0.04F), 0};
    }

    void update(Transform& transform) {
        velocity.y -= gravity * dt;
        Vec3 position = transform.translation + velocity * dt;
        if (position.y < 0) {
            position.y = -position.y;
            velocity.y = -velocity.y * restitution;
        }
        transform.translation = position;
    }
};

struct Seek {
    float time;
    float max_speed;
    Vec3 velocity;

    Seek(int index, Transform& /*transform*/)
        : time(cycle(index, 360) * 0.0175F), max_speed(3.0F + (cycle(index, 4) * 0.5F)) {}

    void update(Transform& transform) {
        time += dt;
        const Vec3 target{std::cos(time) * 10, 2, std::sin(time) * 10};
        const Vec3 steering = normalize(target - transform.translation) * 5 - velocity;
        velocity = velocity + steering * (dt * 4);
        const float speed = length(velocity);
        if (speed > max_speed) velocity = velocity * (max_speed / speed);
        transform.translation = transform.translation + velocity * dt;
    }
};

struct Patrol {
    enum class State : std::uint8_t { Idle, Walk, Flee };

    std::array<Vec3, 4> waypoints;
    float speed;
    float timer;
    std::uint8_t goal;
    State state;

    Patrol(int index, Transform& /*transform*/) {
        const std::int64_t hash = scatter(index);
        const float size = 1.0F + (cycle(hash, 11) * 0.13F);
        waypoints = {{{size, 0, 0}, {size, 0, size}, {0, 0, size}, {-size, 0, 0}}};
        speed = 2.0F + (cycle(hash, 5) * 0.3F);
        timer = 0.005F + (cycle(hash, 7) * 0.1F);
        goal = static_cast<std::uint8_t>(hash % 4);
        state = static_cast<State>(hash % 3);
    }

    void enter(State next, float seconds) {
        state = next;
        timer = seconds;
    }

    void update(Transform& transform) {
        Vec3& position = transform.translation;
        timer -= dt;
        switch (state) {
        case State::Idle:
            rotate_y(transform, dt * 2);
            if (timer <= 0) enter(State::Walk, 0.705F);
            break;
        case State::Walk:
            if (const Vec3 to_goal = waypoints[goal] - position; length(to_goal) < 0.237F) {
                goal = (goal + 1) % waypoints.size();
                enter(State::Idle, 0.305F);
            } else if (timer <= 0) {
                enter(State::Flee, 0.205F);
            } else {
                position = position + normalize(to_goal) * (speed * dt);
            }
            break;
        case State::Flee:
            position = position + normalize(position - Vec3{0.5F, 0, -3}) * (speed * dt);
            if (timer <= 0) enter(State::Idle, 0.305F);
            break;
        }
    }
};

struct Inventory {
    struct Item {
        std::string name;
        int count;
        float weight;
    };
    struct Pickup {
        int slot;
        int value;
    };

    std::vector<Item> items;
    std::vector<Pickup> recent;
    std::string label;
    int gold = 0;
    int pickups = 0;
    int tick;

    Inventory(int index, Transform& /*transform*/)
        : items{{"potion", index % 5, 0.5F}, {"arrow", 7, 0.125F}, {"ore", 1, 2.0F}}, tick(index % 31) {}

    void update(Transform& transform) {
        ++tick;
        const int slot = tick % static_cast<int>(items.size());
        Item& picked = items[slot];
        picked.count = (picked.count + 1) % 12;
        ++pickups;
        recent.push_back({slot, (tick % 7) + 1});
        if (recent.size() > 4) {
            gold += recent.front().value + recent.front().slot;
            recent.erase(recent.begin());
        }
        float load = 0;
        for (const Item& item : items) load += item.weight * static_cast<float>(item.count);
        if (tick % 16 == 0)
            label = picked.name + " x" + std::to_string(picked.count) + " (" + std::to_string(gold) + " gold)";
        transform.translation = {load, static_cast<float>(gold) * 0.01F,
                                 static_cast<float>(label.size()) + (static_cast<float>(pickups) * 0.01F)};
    }
};

template <class Behaviour>
void simulate(int count, int frames) {
    std::vector<Transform> transforms(count);
    std::vector<Behaviour> behaviours;
    behaviours.reserve(count);
    for (int index = 0; index < count; ++index) behaviours.emplace_back(index, transforms[index]);

    std::vector<double> frame_ms(frames);
    for (double& elapsed : frame_ms) {
        const auto start = std::chrono::steady_clock::now();
        for (int index = 0; index < count; ++index) behaviours[index].update(transforms[index]);
        elapsed = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    print_report(transforms, std::move(frame_ms));
}

struct NativeWorkload {
    std::string_view name;
    void (*simulate)(int count, int frames);
};

constexpr std::array<NativeWorkload, 5> native_workloads{{{"spin", simulate<Spin>},
                                                          {"bounce", simulate<Bounce>},
                                                          {"seek", simulate<Seek>},
                                                          {"patrol", simulate<Patrol>},
                                                          {"inventory", simulate<Inventory>}}};

} // namespace
} // namespace troupe::bench

int main(int argc, char** argv) {
    const int count = argc == 6 ? std::atoi(argv[3]) : 0;
    const int frames = argc == 6 ? std::atoi(argv[5]) : 0;
    for (const auto& workload : troupe::bench::native_workloads) {
        if (count < 1000 || frames < 1 || workload.name != argv[1]) continue;
        workload.simulate(count, frames);
        return 0;
    }
    std::println(stderr, "usage: troupe_bench_native WORKLOAD --count N --frames N, with at least 1000 entities");
    return 2;
}
