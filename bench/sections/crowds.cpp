#include "crowd_project.hpp"
#include "table.hpp"

#include <format>
#include <print>
#include <vector>

namespace troupe::bench {
namespace {

constexpr std::string_view spin = "workloads/spin.rhai";

struct Case {
    std::string_view name;
    Crowd crowd;
};

struct Family {
    std::string_view section;
    std::string_view title;
    int count;
    int frames;
    std::vector<Case> cases;
};

std::vector<Family> families() {
    return {
        {"mixed",
         "200 scripts in turn among 1,000,000 entities",
         1'000'000,
         60,
         {{"from prefabs", {.script = spin, .kinds = 200}}}},
        {"churn",
         "1% of 1,000,000 entities despawned and spawned in each frame",
         1'000'000,
         60,
         {{"each by itself, from a prefab", {.script = "crowds/replaced.rhai"}},
          {"each by itself, with `set_component`", {.script = "crowds/rebuilt.rhai"}},
          {"by one manager", {.script = spin, .maker = "manager"}}}},
        {"idle",
         "100,000 scripts with nothing to do",
         100'000,
         60,
         {{"no `update`", {.script = "crowds/idle.rhai"}},
          {"a timer that is not due", {.script = "crowds/sleeping.rhai"}},
          {"disabled", {.script = "crowds/disabled.rhai"}},
          {"paused by an error", {.script = "crowds/paused.rhai", .fails = true}}}},
        {"hierarchy",
         "100,000 entities in hierarchies",
         100'000,
         20,
         {{"`spin`, in chains of 1,000", {.script = spin, .chain = 1'000}},
          {"`world_position`, in chains of 3", {.script = "crowds/locating.rhai", .chain = 3}},
          {"`world_position`, in chains of 1,000", {.script = "crowds/locating.rhai", .chain = 1'000}}}},
        {"messages",
         "Commands and messages among 100,000 entities",
         100'000,
         20,
         {{"each calls `shared_add`", {.script = "crowds/adding.rhai"}},
          {"all hear one `emit`", {.script = "crowds/hearing.rhai"}},
          {"each sends to another", {.script = "crowds/sending.rhai", .chain = 2}}}},
    };
}

} // namespace

void run_crowds(Setup& setup) {
    const CrowdProject project{setup};
    for (const Family& family : families()) {
        if (!setup.select("crowds", family.section)) continue;
        std::println(stderr, "Timing {}", family.section);
        Table table(std::format("{}, beside as many that only `spin`: median ms a frame", family.title),
                    {"Crowd", "1 thread", "`spin`", "Ratio", "2 threads", "`spin`", "Ratio"});
        const auto time = [&](const Crowd& crowd, int threads) {
            return project.frame_ms(crowd, family.count, family.frames, threads);
        };
        const double plain_one = time({.script = spin}, 1);
        const double plain_two = time({.script = spin}, 2);
        for (const auto& [name, crowd] : family.cases) {
            project.check(crowd);
            const double one = time(crowd, 1);
            const double two = time(crowd, 2);
            table.add_row(name, {one, plain_one, one / plain_one, two, plain_two, two / plain_two});
        }
        table.print();
    }
}

} // namespace troupe::bench
