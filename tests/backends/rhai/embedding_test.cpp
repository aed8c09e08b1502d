#include "support/test_game.hpp"
#include "troupe/backends/rhai/script_engine.hpp"
#include "troupe/world/borrowed_registry.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Embedding, TheLanguageAloneRunsAScriptFromMemory) {
    App app;
    const LogRecord log{app.log()};
    app.add_module<RhaiModule>();
    const auto source = AssetRef<ScriptAsset>::from_memory("hello", {"hello", "print(6 * 7);"});
    app.scene().insert(app.scene().spawn().value(), Script{source});
    app.step(0);
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("42"));

    EXPECT_TRUE(app.remove_module("rhai"));
    EXPECT_FALSE(app.has_module("script"));
}

TEST(Embedding, DeclaredFunctionsTakeAndGiveEveryType) {
    TestGame game;
    game.declare([](ScriptApi& api) {
        api.function("repeat", {"text", "times", "loud"}, "", [](const std::string& text, int times, bool loud) {
            std::string result;
            for (int turn = 0; turn < times; ++turn) result += text;
            return loud ? result + "!" : result;
        });
        api.function("if_me", {"who"}, "", [](EntityContext& self, Entity who) {
            return who == self.entity() ? std::optional{Vec3{1, 2, 3}} : std::nullopt;
        });
        api.function("clamp", {"x", "low", "high"}, "", [](float, float, float) { return "the later wins"; });
    });
    game.spawn_scripted("a.rhai", R"(
        print(repeat("ha", 2, true));
        print(if_me(entity()).y);
        print(type_of(if_me(spawn_entity())));
        print(clamp(1, 2, 3));
        repeat("ha", 1 << 40, false);)");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("haha!", "2.0", "()", "the later wins"));
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("a.rhai:6"), HasSubstr("out of range"))));
}

TEST(Embedding, APureFunctionThatThrowsInLanesPausesOnlyItsCaller) {
    TestGame game;
    game.declare([&](ScriptApi& api) {
        api.function("picky", {"n"}, "", [](int n) {
            if (n == 7) throw std::runtime_error{"not seven"};
            return n;
        });
    });
    const std::vector<Entity> crowd =
        game.spawn_crowd("a.rhai", "fn update(dt) { translate(picky(entity_index()), 0, 0); }", 128);
    game.step();
    EXPECT_EQ(game.error_code(crowd[7]), "HostException");
    EXPECT_EQ(game.position(crowd[8]).x, 8);
}

TEST(Embedding, AFunctionDeclaredLateMendsTheScriptThatLackedIt) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "print(answer());");
    game.step();
    EXPECT_EQ(game.error_code(entity), "FunctionNotFound");
    game.declare([&](ScriptApi& api) { api.function("answer", {}, "", [] { return 42; }); });
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("42"));
}

TEST(Embedding, TwoGamesRunSideBySide) {
    const auto play = [](int speed, float& reached) {
        TestGame game{{.threads = 2}};
        const std::string source = std::format("fn update(dt) {{ translate({}, 0, 0); }}", speed);
        const Entity last = game.spawn_crowd("a.rhai", source, 300).back();
        game.step(20);
        reached = game.position(last).x;
    };
    float slow = 0;
    float fast = 0;
    std::thread other{play, 1, std::ref(slow)};
    play(3, fast);
    other.join();
    EXPECT_EQ(slow, 20);
    EXPECT_EQ(fast, 60);
}

struct Pose {
    double height = 0;
    int engine_data = 7;
};

class BorrowedGame : public ::testing::Test {
protected:
    BorrowedGame() {
        BorrowedRegistry borrowed{*registry};
        borrowed.transform<Pose>([](const Pose& pose) { return Transform{{0, static_cast<float>(pose.height), 0}}; },
                                 [](Pose& pose, const Transform& transform) { pose.height = transform.translation.y; });
        game.emplace(GameOptions{.threads = 2, .borrowed = &borrowed});
        game->folder.write("rise.rhai", "let up = 0; fn update(dt) { up += 1; set_position(0, up, 0); }");
    }

    std::vector<entt::entity> create(std::size_t count) {
        std::vector<entt::entity> made(count);
        for (entt::entity& entity : made) {
            entity = registry->create();
            registry->emplace<Pose>(entity);
            game->scene().insert(game->scene().adopt(to_handle(entity)).value(), Script{"rise.rhai"});
        }
        return made;
    }

    std::optional<entt::registry> registry{std::in_place};
    std::optional<TestGame> game;
};

TEST_F(BorrowedGame, ScriptsMoveTheHostsTransformsWhileItDestroysEntities) {
    const std::vector<entt::entity> old = create(300);
    game->step(2);
    for (std::size_t index = 0; index < old.size(); index += 3) registry->destroy(old[index]);
    const entt::entity unscripted = registry->create();
    registry->emplace<Pose>(unscripted);
    const std::vector<entt::entity> fresh = create(50);
    game->step();

    EXPECT_EQ(registry->get<Pose>(old[1]).height, 3);
    EXPECT_EQ(registry->get<Pose>(old[1]).engine_data, 7);
    EXPECT_EQ(registry->get<Pose>(unscripted).height, 0);
    for (const entt::entity entity : fresh) EXPECT_EQ(registry->get<Pose>(entity).height, 1);
    EXPECT_EQ(game->host().stats().at(0).instances, 250);
    EXPECT_THAT(game->warnings(), IsEmpty());
}

TEST_F(BorrowedGame, TheHostMayClearOrDestroyItsRegistryMidGame) {
    create(200);
    game->step();
    registry->clear();
    game->step();
    EXPECT_EQ(game->host().stats().at(0).instances, 0);

    create(200);
    game->step();
    registry.reset();
    game->step();
    EXPECT_EQ(game->host().stats().at(0).instances, 0);
}

class Engine : public ::testing::Test {
protected:
    Log lines;
    LogRecord log{lines};
    ScriptEngine engine{lines, {.operations = 1000, .script_bytes = 100}};
};

TEST_F(Engine, ACompiledScriptRunsManyTimesWithFreshVariables) {
    const auto script = engine.compile({"sum", "let a = [1]; a.push(2); print(a); debug(`x`); a"});
    ASSERT_TRUE(script);
    for (int run = 0; run < 2; ++run) {
        const ScriptResult result = engine.run(*script).value();
        EXPECT_EQ(result.type, "array");
        EXPECT_EQ(result.text, "[1, 2]");
    }
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("[1, 2]", "[1, 2]"));
    EXPECT_EQ(log.messages(LogLevel::Debug).size(), 2);
    EXPECT_EQ(log.lines.at(0).script, "sum");
}

TEST_F(Engine, ErrorsAreReturnedAndNameTheScript) {
    const ScriptError syntax = engine.run({"broken", "let = 1;"}).error();
    EXPECT_EQ(syntax.kind, ScriptError::Kind::Compile);
    EXPECT_THAT(syntax.message(), HasSubstr("broken:1:5"));

    const ScriptError endless = engine.run({"endless", "loop {}"}).error();
    EXPECT_EQ(endless.kind, ScriptError::Kind::Runtime);
    EXPECT_EQ(endless.script, "endless");
    EXPECT_EQ(endless.diagnostic.code, "OperationLimit");

    EXPECT_THAT(engine.run({"long", std::string(101, ' ')}).error().message(), HasSubstr("limits.script_bytes"));
    EXPECT_EQ(engine.run({"after", "exit(3); 4"}).value().text, "3");
}

} // namespace
} // namespace troupe::testing
