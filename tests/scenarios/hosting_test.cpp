// What a C++ host can do to a running game, which no scenario's script can.

#include "scenarios/scenario.hpp"
#include "support/test_game.hpp"
#include "troupe/api/shared_values.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/world/borrowed_registry.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Hosting : public ::testing::TestWithParam<Language> {
protected:
    void open(const GameOptions& options = {}) {
        game.emplace(options);
        game->app.add_module<LuaModule>();
    }

    /// The body starts on the second line.
    static std::string function(const std::string& head, const std::string& body) {
        return GetParam() == Language::Rhai ? "fn " + head + " {\n" + body + "\n}\n"
                                            : "function " + head + '\n' + body + "\nend\n";
    }

    static std::string file(const std::string& stem) { return stem + '.' + extension_of(GetParam()); }

    void expect_one_error_on_line_2(const std::string& code, const std::string& cause) {
        ASSERT_EQ(game->log.problems.size(), 1);
        const Diagnostic& error = game->log.problems[0].diagnostic;
        EXPECT_EQ(error.file, file("a"));
        EXPECT_EQ(error.line, 2);
        EXPECT_EQ(error.code, code);
        EXPECT_THAT(error.message, HasSubstr(cause));
    }

    /// `guarded(how, note)` holds the lock and a share of `token` while it fails.
    void open_with_guarded_function() {
        open({.limits = {.operations = 10'000, .commands = 10}});
        game->declare([this](ScriptApi& api) {
            api.function("guarded", {"how", "note"}, "",
                         [this](CommandContext& self, const std::string& how, const std::string& note) {
                             const std::unique_lock held{lock, std::try_to_lock};
                             const auto share = std::make_unique<std::shared_ptr<int>>(token);
                             self.log(LogLevel::Info, held ? note : "the lock was left held");
                             if (how == "throw") throw std::runtime_error{"the vault is shut"};
                             if (how == "throw anything") throw 7;
                             if (how == "work") self.charge(1'000'000);
                             while (how == "queue") self.spawn("Coin");
                         });
        });
    }

    /// The failure is the caller's alone, and the function's destructors have run.
    void expect_failure(const std::string& call, const std::string& code, const std::string& cause) {
        open_with_guarded_function();
        const Entity caller = game->spawn_scripted(file("a"), function("update()", "translate(1, 0, 0); " + call));
        game->step();
        game->spawn_scripted(file("b"), function("init()", R"(guarded("well", "free");)"));
        game->step();
        expect_one_error_on_line_2(code, cause);
        EXPECT_EQ(game->position(caller), Vec3{});
        EXPECT_EQ(game->scene().size(), 2);
        EXPECT_EQ(game->printed().back(), "free");
        EXPECT_EQ(token.use_count(), 1);
    }

    /// Each instance has a timer, a suspended call, a message on its way and an `on_destroy`.
    void open_in_borrowed_registry() {
        BorrowedRegistry borrowed{*registry};
        open({.threads = 2, .borrowed = &borrowed});
        game->folder.write(file("busy"), function("init()", R"(start_timer_repeat("t", 0.01); wait(60);)") +
                                             function("update()", R"(translate(0, 1, 0); send(entity(), "e");)") +
                                             function("on_event()", R"(shared_add("events", 1);)") +
                                             function("on_timer()", "rotate_y(1);") +
                                             function("on_destroy()", "position();"));
    }

    std::vector<entt::entity> add_busy_crowd() {
        std::vector<entt::entity> crowd(200);
        for (entt::entity& entity : crowd) {
            entity = registry->create();
            game->scene().insert(game->scene().adopt(to_handle(entity)).value(), Script{file("busy")});
        }
        game->step(2);
        return crowd;
    }

    std::mutex lock;
    std::shared_ptr<int> token = std::make_shared<int>();
    std::optional<entt::registry> registry{std::in_place};
    std::optional<TestGame> game;
};

TEST_P(Hosting, ABindingThatThrowsIsOneLocatedError) {
    expect_failure(R"(guarded("throw", "");)", "HostException", "the vault is shut");
}

TEST_P(Hosting, ABindingMayThrowWhatIsNoException) {
    expect_failure(R"(guarded("throw anything", "");)", "HostException", "exception");
}

TEST_P(Hosting, ABindingLetsGoOfItsLockWhenTheBudgetEndsInsideIt) {
    expect_failure(R"(guarded("work", "");)", "OperationLimit", "operations");
}

TEST_P(Hosting, ABindingLetsGoOfItsLockWhenItQueuesTooMuch) {
    expect_failure(R"(guarded("queue", "");)", "CommandLimit", "commands");
}

TEST_P(Hosting, AWrongArgumentAfterOneThatAllocatesLeaksNothing) {
    expect_failure(R"(guarded("a text too long to lie inside a string object", vec3());)", "FunctionNotFound",
                   "`note`");
}

TEST_P(Hosting, AScriptMayCatchWhatABindingThrows) {
    open_with_guarded_function();
    const std::string attempt = GetParam() == Language::Rhai ? R"(try { guarded("throw", "first"); } catch {})"
                                                             : R"(pcall(guarded, "throw", "first"))";
    game->spawn_scripted(file("a"), function("init()", attempt + R"( guarded("well", "second");)"));
    game->step();
    EXPECT_THAT(game->printed(), ElementsAre("first", "second"));
    EXPECT_THAT(game->warnings(), IsEmpty());
}

TEST_P(Hosting, TheAppMayGoBeforeTheRegistry) {
    open_in_borrowed_registry();
    const std::vector<entt::entity> crowd = add_busy_crowd();
    EXPECT_THAT(game->warnings(), IsEmpty());
    game.reset();
    for (const entt::entity entity : crowd) ASSERT_EQ(registry->get<Transform>(entity).translation.y, 2);
    registry->clear();
}

TEST_P(Hosting, TheRegistryMayGoBeforeTheApp) {
    open_in_borrowed_registry();
    add_busy_crowd();
    registry.reset();
    game->step(2);
    EXPECT_EQ(game->host().stats().at(0).instances, 0);
    EXPECT_THAT(game->warnings(), IsEmpty());
}

TEST_P(Hosting, TheRegistryMayGoJustBeforeTheApp) {
    open_in_borrowed_registry();
    add_busy_crowd();
    registry.reset();
    EXPECT_EQ(game->scene().size(), 0);
    game.reset();
}

TEST_P(Hosting, NewcomersToAClearedRegistryInheritNothing) {
    open_in_borrowed_registry();
    add_busy_crowd();
    registry->clear();
    for (const entt::entity entity : add_busy_crowd()) ASSERT_EQ(registry->get<Transform>(entity).translation.y, 2);
    EXPECT_EQ(game->host().stats().at(0).instances, 200);
    // Each crowd got the messages of its first frame, and those of the first crowd's second went with it.
    EXPECT_EQ(game->app.resource<SharedValues>()->get("events"), ScriptValue{400});
    EXPECT_THAT(game->warnings(), IsEmpty());
}

TEST_P(Hosting, AnObserverMayClearTheRegistryInTheMiddleOfAFrame) {
    open_in_borrowed_registry();
    game->spawn_scripted(file("a"), function("on_timer()", R"(action("wipe");)") + R"(start_timer("t", 0.05);)");
    game->app.observe("wipe", [this](Scene& /*scene*/, const ScriptAction& /*action*/) { registry->clear(); });
    add_busy_crowd();
    game->step(3);
    EXPECT_EQ(game->scene().size(), 0);
    EXPECT_THAT(game->log.problems, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(In, Hosting, ::testing::Values(Language::Rhai, Language::Lua),
                         [](const auto& language) { return extension_of(language.param); });

} // namespace
} // namespace troupe::testing
