// What makes a frame of a mixed and changing crowd cheap must not change its results.

#include "support/test_game.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/world/borrowed_registry.hpp"
#include "troupe/world/prefab.hpp"

#include <gmock/gmock.h>

#include <format>
#include <set>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Each moves, and now and then is replaced, loses or gains a script, or moves by where another is.
constexpr std::string_view restless = R"rhai(
    let step = random();
    fn update(dt) {
        translate(step, entity_index() % 3, KIND);
        let roll = random();
        let kind = (random() * 3.0).to_int();
        if roll < 0.02 { spawn_prefab(`kind${kind}`, position()); despawn_self(); }
        else if roll < 0.025 { remove_component(entity(), "Script"); }
        else if roll < 0.03 { set_component(entity(), "Script", `(source: "kind${kind}.rhai")`); }
        else if roll < 0.04 { set_component(entity(), "Scripts", `[(source: "kind${kind}.rhai")]`); }
        else if roll < 0.05 { EXTRA }
    }
)rhai";

void play_restless_crowd(TestGame& game) {
    const std::array<std::string, 3> extras{"print(position());", R"(translate(world_position("still"));)",
                                            "despawn_self(); set_visibility(false);"};
    for (std::size_t kind = 0; kind < extras.size(); ++kind) {
        std::string source{restless};
        source.replace(source.find("KIND"), 4, std::to_string(kind));
        source.replace(source.find("EXTRA"), 5, extras[kind]);
        if (kind == 1) source += "fn on_destroy() { print(position()); translate(1, 1, 1); }";
        game.folder.write(std::format("kind{}.rhai", kind), source);
        Prefab prefab =
            Prefab{std::format("kind{}", kind)}.with("Script", std::format(R"((source: "kind{}.rhai"))", kind));
        if (kind != 0) prefab.with("Scripts", R"([(source: "kind0.rhai")])");
        game.app.prefabs().add(std::move(prefab));
    }
    ASSERT_TRUE(game.scene().spawn({.name = "still", .transform = {.translation = {1, 2, 3}}}));
    for (int index = 0; index < 900; ++index) ASSERT_TRUE(game.app.prefabs().spawn(std::format("kind{}", index % 3)));
    game.step(15);
    const Snapshot snapshot = game.scene().snapshot();
    game.step(5);
    // Behind the host's back, so that farewells are said by entities that are gone.
    const std::vector<Entity> all = game.scene().entities();
    for (std::size_t index = 1; index < all.size(); index += 7) game.scene().despawn(all[index]);
    game.step(5);
    ASSERT_TRUE(game.scene().restore(snapshot));
    game.step(15);
}

TEST(Crowds, EndAlikeWhetherOrNotTheirTransformsAreMovedTogether) {
    entt::registry registry;
    const BorrowedRegistry unmoved{registry};
    TestGame plain{{.threads = 1, .batch = false, .borrowed = &unmoved}};
    play_restless_crowd(plain);
    ASSERT_GT(plain.printed().size(), 100U);
    for (const unsigned threads : {1U, 3U}) {
        TestGame fast{{.threads = threads}};
        play_restless_crowd(fast);
        EXPECT_EQ(fast.state_hash(), plain.state_hash());
        EXPECT_EQ(fast.printed(), plain.printed());
        EXPECT_EQ(fast.warnings(), plain.warnings());
    }
}

/// How many blocks of 128 rows, counted from each one's first address, the transforms lie in.
std::size_t blocks_holding(const Scene& scene, const std::vector<Entity>& entities) {
    std::set<std::uintptr_t> addresses;
    for (const Entity entity : entities)
        addresses.insert(reinterpret_cast<std::uintptr_t>(scene.transform_address(scene.handle_of(entity))));
    std::size_t blocks = 0;
    for (auto first = addresses.begin(); first != addresses.end(); ++blocks)
        first = addresses.lower_bound(*first + (script_group_size * sizeof(Transform)));
    return blocks;
}

TEST(Crowds, StayTogetherInStorageThoughMixedAndReplacedManyTimesOver) {
    TestGame game;
    constexpr int kinds = 8;
    for (int kind = 0; kind < kinds; ++kind) {
        const std::string name = std::to_string(kind);
        game.folder.write(name + ".rhai", "fn update(dt) { rotate_y(dt); if random() < 0.1 { spawn_prefab(" + name +
                                              "); despawn_self(); } }");
        game.app.prefabs().add(Prefab{name}.with("Script", std::format(R"((source: "{}.rhai"))", name)));
    }
    for (int index = 0; index < kinds * 256; ++index)
        ASSERT_TRUE(game.app.prefabs().spawn(std::to_string(index % kinds)));
    game.step(60);
    std::vector<Entity> of_one_kind = game.scene().entities();
    std::erase_if(of_one_kind, [&](Entity entity) { return game.scene().name_of(entity) != "5"; });
    ASSERT_EQ(of_one_kind.size(), 256U);
    EXPECT_EQ(blocks_holding(game.scene(), of_one_kind), 2U);
}

TEST(Crowds, ComeTogetherAgainAfterTradingScriptsThatSayFarewell) {
    TestGame game;
    const auto source = [](std::string_view other) {
        return std::format(R"(fn on_destroy() {{}}
            fn update(dt) {{
                rotate_y(dt);
                if elapsed < 0.5 && random() < 0.05 {{ set_component(entity(), "Script", `(source: "{}")`); }}
            }})",
                           other);
    };
    std::vector<Entity> crowd = game.spawn_crowd("a.rhai", source("b.rhai"), 60);
    crowd.append_range(game.spawn_crowd("b.rhai", source("a.rhai"), 60));
    game.step(40);
    std::erase_if(crowd, [&](Entity entity) { return game.host().instances_of(entity).at(0).source != "a.rhai"; });
    ASSERT_GT(crowd.size(), 40U);
    EXPECT_EQ(blocks_holding(game.scene(), crowd), 1U);
}

TEST(Crowds, HaveTheirCommandsAppliedInCreationOrderWhateverRowsTheyHave) {
    TestGame game{{.threads = 3}};
    game.spawn_crowd("a.rhai", R"(
        fn update(dt) {
            if elapsed > 0.2 { print(entity_index()); send("nobody", "x"); }
            else if random() < 0.3 { set_component(spawn_entity(), "Script", `(source: "a.rhai")`); despawn_self(); }
        })",
                     1'000);
    game.step(12);
    std::vector<std::string> expected;
    for (const Entity entity : game.scene().entities()) {
        expected.push_back(std::to_string(game.scene().creation_number(entity).value()));
        expected.emplace_back("command skipped: a.rhai:3: send: no entity is named `nobody`");
    }
    std::vector<std::string> lines;
    game.app.log().on_line([&](const LogLine& line) { lines.emplace_back(line.message); });
    game.step(1, 0.05);
    EXPECT_EQ(lines, expected);
}

TEST(Crowds, ASkippedCommandNamesItsEntityThoughThatIsGoneAndItsNameIsLong) {
    TestGame game;
    const std::string name(5'000, 'n');
    game.folder.write("a.rhai", "fn update(dt) { despawn_self(); set_visibility(false); }");
    game.scene().insert(game.scene().spawn(name).value(), Script{"a.rhai"});
    std::vector<std::string> speakers;
    game.app.log().on_line([&](const LogLine& line) { speakers.emplace_back(line.entity); });
    game.step();
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("not alive")));
    EXPECT_THAT(speakers, ElementsAre(name));
}

TEST(Crowds, EachListenerMayChangeItsOwnCopyOfABroadcast) {
    TestGame game;
    game.spawn_crowd("a.rhai", R"(
        fn init() { if entity_index() == 0 { emit("hit", #{marks: [7]}); } }
        fn on_event(name, args) { args.marks.push(entity_index()); name += "!"; print(`${name} ${args.marks}`); })",
                     3);
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("hit! [7, 0]", "hit! [7, 1]", "hit! [7, 2]"));
}

TEST(Crowds, WithOnlyTimersGetNoTurnUntilOneIsDueAndMissNone) {
    TestGame game;
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        fn init() { if entity_index() % 128 == 0 { start_timer_repeat("a", 1.0 + entity_index() / 256.0); } }
        fn on_timer(name) { print(`${entity_index()} at ${elapsed}`); })",
                                                       129);
    const auto enable_last = [&](bool enabled) { game.scene().get<Script>(crowd.back())->enabled = enabled; };
    game.step(3, 0.25);
    EXPECT_EQ(game.host().stats().at(0).seconds, 0);
    enable_last(false);
    game.step(2, 0.25);
    enable_last(true);
    game.step(9, 0.25);
    EXPECT_THAT(game.printed(), ElementsAre("0 at 1.0", "0 at 2.0", "128 at 2.0", "0 at 3.0", "128 at 3.5"));
}

TEST(Crowds, KeepAContainerAcrossAReloadOnlyIfItsStartIsTheSame) {
    TestGame game{{.reload = ReloadMode::Keep}};
    const auto source = [](std::string_view changed) {
        return std::format("let i = entity_index(); let same = [i, 1]; let kept = #{{a: i}}; {}"
                           "fn init() {{ same.clear(); kept.clear(); item.clear(); key.clear(); }}",
                           changed);
    };
    const Entity entity = game.spawn_scripted("a.rhai", source("let item = [i, 1]; let key = #{a: i};"));
    game.step();
    game.rewrite("a.rhai", source("let item = [i, 2]; let key = #{b: i};"));
    game.step();
    EXPECT_EQ(game.variables(entity), R"({"i": 0, "same": [], "kept": {}, "item": [0, 2], "key": {"b": 0}})");
}

} // namespace
} // namespace troupe::testing
