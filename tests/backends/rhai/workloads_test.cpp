#include "support/test_game.hpp"
#include "troupe/base/file.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace troupe::testing {
namespace {

std::string workload_file(const std::string& name) {
    return read_file("bench/workloads/" + name, Limits{}.script_bytes).value();
}

class Workload : public ::testing::TestWithParam<std::string> {
protected:
    std::string source = workload_file(GetParam() + ".rhai");
};

TEST_P(Workload, EndsWhereRhaiItselfDoes) {
    const auto expected = nlohmann::json::parse(workload_file("expected.json"));
    const float tolerance = expected["tolerance"];
    TestGame game{{.threads = 2}};
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", source, expected["entities"]);
    game.step(expected["frames"]);
    ASSERT_THAT(game.warnings(), ::testing::IsEmpty());

    for (const auto& [name, wanted] : expected["workloads"][GetParam()].items()) {
        const auto [position, rotation, scale] = game.transform(game.scene().find(name));
        const auto near = [&](const char* part) {
            return ::testing::Pointwise(::testing::FloatNear(tolerance),
                                        wanted[part].template get<std::vector<float>>());
        };
        EXPECT_THAT((std::array{position.x, position.y, position.z}), near("position")) << name;
        EXPECT_THAT((std::array{rotation.x, rotation.y, rotation.z, rotation.w}), near("rotation")) << name;
        EXPECT_THAT((std::array{scale.x, scale.y, scale.z}), near("scale")) << name;
    }
    const ScriptStats stats = game.host().stats().at(0);
    EXPECT_TRUE(stats.batched || GetParam() == "inventory") << stats.why_not;
}

TEST_P(Workload, GivesOneStateHashWhateverTheThreadsAndBatching) {
    const auto hash_with = [&](const GameOptions& options) {
        TestGame game{options};
        game.spawn_crowd("a.rhai", source, 300);
        game.step(60);
        return game.state_hash();
    };
    const auto plain = hash_with({.threads = 1, .batch = false});
    EXPECT_EQ(hash_with({.threads = 1, .batch = true}), plain);
    EXPECT_EQ(hash_with({.threads = 2, .batch = false}), plain);
    EXPECT_EQ(hash_with({.threads = 2, .batch = true}), plain);
}

INSTANTIATE_TEST_SUITE_P(Rhai, Workload, ::testing::Values("spin", "bounce", "seek", "patrol", "inventory"),
                         [](const auto& workload) { return workload.param; });

TEST(Determinism, ACrowdThatSpawnsDiesPrintsAndFailsDoesSoAlikeEverywhere) {
    constexpr std::string_view source = R"rhai(
        let age = entity_index() % 23;
        let child;
        fn update(dt) {
            age += 1;
            translate(dt * age, 0, 0);
            if age == 24 {
                child = spawn_entity(`child of ${entity_index()}`);
                set_component(child, "Script", `(source: "a.rhai")`);
                print(child);
            }
            if age == 26 && entity_index() % 7 == 0 { throw age; }
            if age == 28 { despawn_self(); }
        })rhai";
    TestGame plain{{.threads = 1, .batch = false}};
    TestGame fast{{.threads = 3, .batch = true}};
    plain.spawn_crowd("a.rhai", source, 400);
    fast.spawn_crowd("a.rhai", source, 400);
    for (int frame = 1; frame <= 30; ++frame) {
        plain.step();
        fast.step();
        ASSERT_EQ(plain.state_hash(), fast.state_hash()) << "frame " << frame;
    }
    EXPECT_GT(plain.printed().size(), 400);
    EXPECT_EQ(plain.printed(), fast.printed());
    EXPECT_EQ(plain.warnings(), fast.warnings());
}

} // namespace
} // namespace troupe::testing
