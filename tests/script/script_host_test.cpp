#include "script/mock_backend.hpp"
#include "support/log_record.hpp"
#include "support/temp_folder.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/script/script_api.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Host : public ::testing::Test {
protected:
    Host() {
        app.add_module<AssetModule>(folder.path());
        app.add_module<ScriptModule>();
        host().add_backend(std::make_unique<MockBackend>(language, "mock"));
    }

    ScriptHost& host() { return *app.resource<ScriptHost>(); }
    void step() { app.step(0.5); }

    Script define(const std::string& name, MockLanguage::Update update) {
        language.updates[name] = std::move(update);
        folder.write(name + ".mock", name);
        return Script{name + ".mock"};
    }

    Script says(const std::string& text) {
        return define(text, [text](CommandContext& self) { self.log(LogLevel::Info, text); });
    }

    std::vector<Entity> spawn(const Script& script, std::size_t count = 1) {
        std::vector<Entity> crowd;
        while (crowd.size() < count) {
            crowd.push_back(scene.spawn(std::to_string(scene.size())).value());
            scene.insert(crowd.back(), script);
        }
        return crowd;
    }

    std::string variables(Entity entity) {
        return ron::write([&](ron::Visitor& visitor) { host().visit_variables(entity, 0, visitor); });
    }

    MockLanguage language;
    MockLanguage other_language;
    TempFolder folder;
    App app{{.threads = 2}};
    Scene& scene = app.scene();
    LogRecord log{app.log()};
};

TEST_F(Host, PropsMergeOneByOne) {
    const Entity entity = scene.spawn().value();
    ASSERT_TRUE(scene.set_component(entity, "Script", R"((props: {"speed": 1, "size": 2}))"));
    ASSERT_TRUE(scene.merge_component(entity, "Script", R"((props: {"speed": 3}))"));
    EXPECT_THAT(scene.component_text(entity, "Script").value(), HasSubstr(R"({"size": 2, "speed": 3})"));
}

TEST_F(Host, AScriptThatReadsTheWorldSeesItAsThePassFoundIt) {
    // Each takes the place of the one before it, which in place would make a staircase.
    const std::vector<Entity> line =
        spawn(define("follow",
                     [](WorldContext& self) {
                         const Entity ahead = self.scene().find(std::to_string(self.entity_index() - 1));
                         self.set_translation(self.scene().transform(ahead).value_or(Transform{}).translation +
                                              Vec3{0, 1, 0});
                     }),
              1000);
    step();
    step();
    EXPECT_EQ(scene.transform(line[0])->translation.y, 1);
    for (const Entity entity : std::span{line}.subspan(1)) ASSERT_EQ(scene.transform(entity)->translation.y, 2);
}

TEST_F(Host, ATimerDropsTheTicksThatAFrameHasNoRoomForAndStandsStillWhileDisabled) {
    std::vector<std::uint64_t> frames;
    const Entity entity = spawn(define("tick", [&](WorldContext& self) {
                              if (app.time().frame == 1) self.start_timer("quick", 0.2, true);
                              if (app.time().frame == 1) self.start_timer("slow", 1.5, false);
                              for (const std::string& name : self.timers_finished())
                                  frames.push_back(app.time().frame + (name == "slow" ? 100 : 0));
                          })).front();
    step();
    step();
    scene.get<Script>(entity)->enabled = false;
    step();
    scene.get<Script>(entity)->enabled = true;
    step();
    step();
    EXPECT_THAT(frames, ElementsAre(2, 4, 5, 105));
}

TEST_F(Host, AScriptIsEnabledByBeingGivenASource) {
    EXPECT_FALSE(Script{}.enabled);
    EXPECT_TRUE(Script{"a.mock"}.enabled);

    const Entity entity = scene.spawn().value();
    ASSERT_TRUE(scene.set_component(entity, "Script", R"((source: "a.mock"))"));
    EXPECT_TRUE(scene.get<const Script>(entity)->enabled);
    ASSERT_TRUE(scene.set_component(entity, "Scripts", R"([(source: "a.mock", enabled: false), (source: "b.mock")])"));
    EXPECT_FALSE(scene.get<const Scripts>(entity)->list.at(0).enabled);
    EXPECT_TRUE(scene.get<const Scripts>(entity)->list.at(1).enabled);
}

TEST_F(Host, PropsAreKeptAndWrittenBack) {
    const Entity entity = scene.spawn().value();
    const std::string text = R"((source: "a.mock", enabled: true, props: {"speed": 2.5, "tags": ["x"]}))";
    ASSERT_TRUE(scene.set_component(entity, "Script", text));
    EXPECT_EQ(scene.component_text(entity, "Script").value(), text);

    ScriptProps copy = scene.get<const Script>(entity)->props;
    copy.set("speed", ron::Value::integer(3));
    EXPECT_EQ(copy.find("speed")->as_double(), 3.0);
    EXPECT_EQ(scene.get<const Script>(entity)->props.find("speed")->as_double(), 2.5);
    EXPECT_FALSE(scene.set_component(entity, "Script", "(props: [1])"));
}

TEST_F(Host, ACrowdIsCompiledOnceAndRunAGroupAtATime) {
    spawn(define("walk", [](CommandContext&) {}), 300);
    step();
    EXPECT_EQ(language.compilations, 1);
    language.group_runs = 0;
    step();
    EXPECT_EQ(language.group_runs, 3);
}

TEST_F(Host, IdleDisabledAndPausedScriptsAreNeverVisited) {
    folder.write("idle.mock", "idle");
    spawn(Script{"idle.mock"}, 200);
    spawn(define("fail", [](CommandContext&) { throw std::runtime_error{"no"}; }), 200);
    const Entity sleeper = spawn(says("awake")).front();
    step();
    scene.get<Script>(sleeper)->enabled = false;
    language.group_runs = 0;
    step();
    EXPECT_EQ(language.group_runs, 0);
}

TEST_F(Host, NewInstancesFillTheHolesOfOldOnesWithFreshState) {
    const Script script = define("walk", [](CommandContext&) {});
    const std::vector<Entity> crowd = spawn(script, 256);
    step();
    for (std::size_t index = 0; index < crowd.size(); index += 2) scene.despawn(crowd[index]);
    const std::vector<Entity> newcomers = spawn(script, 128);
    step();
    EXPECT_EQ(language.live_groups, 2);
    EXPECT_EQ(variables(crowd[1]), R"({"updates": 2})");
    for (const Entity newcomer : newcomers) EXPECT_EQ(variables(newcomer), R"({"updates": 1})");

    scene.clear();
    step();
    EXPECT_EQ(language.live_groups, 0);
}

TEST_F(Host, TheExtensionPicksTheBackendInAnyLetterCase) {
    other_language.updates["hello"] = [](CommandContext& self) { self.log(LogLevel::Info, "other"); };
    host().add_backend(std::make_unique<MockBackend>(other_language, "other"));
    folder.write("hello.OTHER", "hello");
    spawn(says("hello"));
    spawn(Script{"hello.OTHER"});
    spawn(Script{AssetRef<ScriptAsset>::from_memory("plain", {"plain", "hello"})});
    step();
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("hello", "other", "hello"));
}

TEST_F(Host, AScriptWaitsForItsBackendAndPausesWithoutIt) {
    other_language.updates["hello"] = [](CommandContext&) {};
    folder.write("hello.other", "hello");
    const Entity entity = spawn(Script{"hello.other"}).front();
    step();
    EXPECT_TRUE(host().error_of(entity));

    host().add_backend(std::make_unique<MockBackend>(other_language, "other"));
    step();
    EXPECT_FALSE(host().error_of(entity));

    EXPECT_TRUE(host().remove_backend("other"));
    EXPECT_EQ(other_language.live_groups, 0);
    step();
    EXPECT_TRUE(host().error_of(entity));
}

TEST_F(Host, ABackendThatIsNotParallelStaysOnTheSteppingThread) {
    language.parallel = false;
    std::vector<std::thread::id> threads;
    spawn(define("note", [&](CommandContext&) { threads.push_back(std::this_thread::get_id()); }), 2000);
    step();
    EXPECT_EQ(threads, std::vector(2000, std::this_thread::get_id()));
}

TEST_F(Host, EachSlotIsAPassWhoseCommandsLandBeforeTheNext) {
    const Entity first = spawn(says("a0")).front();
    const Entity second = spawn(define("leave", [](CommandContext& self) { self.despawn_self(); })).front();
    const Entity third = spawn(says("c0")).front();
    scene.insert(first, Scripts{{says("a1"), says("a2")}});
    scene.insert(second, Scripts{{says("b1")}});
    scene.insert(third, Scripts{{says("c1")}});
    step();
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("a0", "c0", "a1", "c1", "a2"));
    EXPECT_EQ(host().instances_of(first).back().slot, 2);

    log.lines.clear();
    scene.get<Scripts>(first)->list.pop_back();
    scene.remove<Scripts>(third);
    step();
    EXPECT_THAT(log.messages(LogLevel::Info), ElementsAre("a0", "c0", "a1"));
}

TEST_F(Host, CommandsAndLinesComeInCreationOrderWhateverRanFirst) {
    const auto announce = [this](CommandContext& self) {
        const std::string number = std::to_string(self.entity_index());
        self.log(LogLevel::Info, number + " before");
        self.queue(
            [this, number](App&) -> std::expected<void, std::string> {
                app.log().write({.level = LogLevel::Info, .message = number + " command"});
                return {};
            },
            0);
        self.log(LogLevel::Info, number + " after");
    };
    const std::array scripts{define("even", announce), define("odd", announce)};
    std::vector<std::string> expected;
    for (std::size_t number = 0; number < 600; ++number) {
        spawn(scripts[number % 2]);
        for (const char* step : {"before", "command", "after"}) expected.push_back(std::format("{} {}", number, step));
    }
    step();
    EXPECT_EQ(log.messages(LogLevel::Info), expected);
}

TEST_F(Host, ACommandThatThrowsIsSkipped) {
    spawn(define("rash", [](CommandContext& self) {
        self.queue([](App&) -> std::expected<void, std::string> { throw std::runtime_error{"too rash"}; }, 0);
        self.spawn("later");
    }));
    step();
    EXPECT_THAT(log.messages(LogLevel::Warn), ElementsAre("command skipped: rash.mock:1: too rash"));
    EXPECT_TRUE(scene.find("later"));
}

TEST_F(Host, APassKeepsItsFirstLinesAndCountsTheRest) {
    const std::string megabyte(1U << 20U, 'x');
    const auto shout = [&](CommandContext& self) {
        for (int line = 0; line < 20; ++line) self.log(LogLevel::Info, megabyte);
    };
    const std::array scripts{define("even", shout), define("odd", shout)};
    for (std::size_t number = 0; number < 8; ++number) spawn(scripts[number % 2]);
    step();

    ASSERT_EQ(log.lines.size(), 33);
    EXPECT_EQ(log.lines[19].entity, "0");
    EXPECT_EQ(log.lines[31].entity, "1");
    EXPECT_THAT(log.lines.back().message, HasSubstr("128 lines were dropped"));
    EXPECT_EQ(host().dropped_log_lines(), 128);
}

TEST_F(Host, AScriptThatCannotRunPausesItsCrowdWithOneReport) {
    folder.write("bad.mock", "nonsense");
    const std::vector<Entity> broken = spawn(Script{"bad.mock"}, 300);
    const Entity missing = spawn(Script{"missing.mock"}).front();
    step();
    step();

    EXPECT_EQ(language.compilations, 1);
    EXPECT_EQ(host().error_of(broken.back())->kind, ScriptError::Kind::Compile);
    EXPECT_EQ(host().error_of(missing)->diagnostic.code, "FileNotFound");
    ASSERT_EQ(log.problems.size(), 2);
    EXPECT_EQ(log.problems[0].count, 300);
    EXPECT_EQ(log.problems[0].entity, "0");
    EXPECT_THAT(log.messages(LogLevel::Warn),
                ElementsAre("script paused: bad.mock:1:1: no such function", HasSubstr("missing.mock")));
}

TEST_F(Host, AScriptPastItsSizeLimitIsRefusedByName) {
    app.limits().script_bytes = 3;
    const Entity entity = spawn(says("long")).front();
    step();
    EXPECT_THAT(host().error_of(entity)->message(), HasSubstr("script_bytes"));
}

TEST_F(Host, ADisabledScriptIsNotEvenCompiled) {
    Script script{"missing.mock"};
    script.enabled = false;
    const Entity entity = spawn(script).front();
    spawn(Script{});
    step();
    EXPECT_EQ(host().instances_of(entity).at(0).state, ScriptState::Disabled);
    EXPECT_THAT(log.lines, IsEmpty());
}

TEST_F(Host, RestoringASnapshotStartsItsScriptsAfresh) {
    const Entity entity = spawn(says("hello")).front();
    const Snapshot before = scene.snapshot();
    step();
    const std::uint64_t after_one = host().state_hash();
    step();
    EXPECT_NE(host().state_hash(), after_one);

    ASSERT_TRUE(scene.restore(before));
    step();
    EXPECT_EQ(variables(entity), R"({"updates": 1})");
    EXPECT_EQ(host().state_hash(), after_one);
}

TEST_F(Host, StatsSayHowManyRunAndWhyNotInLanes) {
    spawn(says("b"), 3);
    folder.write("a.mock", "idle");
    spawn(Script{"./a.mock"});
    step();
    const std::vector<ScriptStats> stats = host().stats();
    ASSERT_EQ(stats.size(), 2);
    EXPECT_EQ(stats[0].source, "a.mock");
    EXPECT_EQ(stats[0].why_not, "it has no update");
    EXPECT_EQ(stats[1].instances, 3);
    EXPECT_FALSE(stats[1].batched);
    EXPECT_EQ(stats[1].why_not, "it is a mock");
}

TEST_F(Host, RemovingTheModuleDropsAllThatItAdded) {
    spawn(says("hello"));
    step();
    EXPECT_TRUE(app.remove_module("script"));
    step();
    EXPECT_EQ(log.messages(LogLevel::Info).size(), 1);
    EXPECT_EQ(app.resource<ScriptHost>(), nullptr);
    EXPECT_FALSE(app.types().is_registered("Script"));
    EXPECT_EQ(language.live_groups, 0);
    folder.write("other.mock", "idle");
    EXPECT_EQ(app.resource<AssetServer>()->load<ScriptAsset>("other.mock").error()->code, "NoLoader");
}

TEST(ScriptApi, ADeclarationTakesItsTypesAndEffectFromTheCallable) {
    ScriptApi api{"test"};
    api.function("half", {"x"}, "Half of x.", [](double x) { return x / 2; });
    api.function("owner", {"who"}, "", [](WorldContext&, const Who&) { return std::optional<Entity>{}; });

    const ScriptFunction& half = *api.functions()[0];
    EXPECT_EQ(half.effect, ScriptEffect::Pure);
    EXPECT_EQ(half.parameters.at(0).name, "x");
    EXPECT_EQ(half.result, ScriptType::Float);
    const ScriptFunction& owner = *api.functions()[1];
    EXPECT_EQ(owner.effect, ScriptEffect::ReadsWorld);
    EXPECT_EQ(owner.parameters.at(0).type, ScriptType::Who);
    EXPECT_TRUE(owner.result_is_optional);

    EXPECT_THROW(api.function("odd", {"a", "b"}, "", [](int) {}), std::invalid_argument);
}

} // namespace
} // namespace troupe::testing
