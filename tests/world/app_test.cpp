#include "world/test_world.hpp"

#include <cmath>
#include <functional>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;

struct Score {
    int points = 0;
};

struct Mana {};

class TestModule final : public Module {
public:
    TestModule(std::string name, App::System build, App::System remove = {})
        : name_(std::move(name)), build_(std::move(build)), remove_(std::move(remove)) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    void build(App& app) override { build_(app); }
    void remove(App& app) override {
        if (remove_) remove_(app);
    }

private:
    std::string name_;
    App::System build_;
    App::System remove_;
};

struct Apps : ::testing::Test {
    App::System note(const std::string& word) {
        return [this, word](App&) { notes.push_back(word); };
    }

    /// How many fixed steps each of these frames has.
    std::vector<std::size_t> fixed_steps(const std::vector<double>& frames) {
        app.add_system(Schedule::FixedUpdate, note("fixed"));
        std::vector<std::size_t> counts;
        for (const double dt : frames) {
            app.step(dt);
            counts.push_back(std::exchange(notes, {}).size());
        }
        return counts;
    }

    std::vector<std::string> notes;
    App app{{.threads = 1}};
};

using Frames = Apps;
using Resources = Apps;
using Modules = Apps;

TEST_F(Frames, RunTheSchedulesInOrder) {
    app.add_system(Schedule::Update, note("update 1"));
    app.add_system(Schedule::FixedUpdate, note("fixed"));
    app.add_system(Schedule::Update, note("update 2"));
    app.add_system(Schedule::First, note("first"));
    app.step(2.0 / 60);
    EXPECT_THAT(notes, ElementsAre("first", "fixed", "fixed", "update 1", "update 2"));
}

TEST_F(Frames, CountFromOneAndElapsedIncludesTheCurrent) {
    app.add_system(Schedule::First, [](App& running) {
        if (running.time().frame == 2 && running.time().elapsed == 0.75) running.request_quit();
    });
    app.step(0.5);
    EXPECT_FALSE(app.quit_requested());
    app.step(0.25);
    EXPECT_TRUE(app.quit_requested());
    EXPECT_EQ(app.resource<Time>()->dt, 0.25);
}

TEST_F(Frames, OfASixtiethHaveOneFixedStepEach) {
    EXPECT_THAT(fixed_steps(std::vector(5'000, 1.0 / 60)), ::testing::Each(1));
}

TEST_F(Frames, ThatAreShortAddUpAndLongOnesGetFiveStepsAndNoBacklog) {
    EXPECT_THAT(fixed_steps({1.0 / 120, 1.0 / 120, 0.0166666, 10, 0, 1.0 / 60}), ElementsAre(0, 1, 1, 5, 0, 1));
}

TEST_F(Frames, WithANonsensicalLengthTakeNoTime) {
    EXPECT_THAT(fixed_steps({-1, NAN, INFINITY, 1.0 / 60}), ElementsAre(0, 0, 0, 1));
    EXPECT_EQ(app.time().elapsed, 1.0 / 60);
}

TEST_F(Frames, ASystemAddedInOneStartsInTheNext) {
    app.add_system(Schedule::First, [&](App&) { app.add_system(Schedule::Update, note("late")); });
    app.step(0);
    app.step(0);
    EXPECT_THAT(notes, ElementsAre("late"));
}

TEST_F(Frames, GoOnAfterASystemHasThrown) {
    app.add_system(Schedule::Update, [&](App&) {
        if (app.time().frame == 1) app.step(0);
        notes.emplace_back("ran");
    });
    EXPECT_THROW(app.step(0), std::logic_error);
    app.step(0);
    EXPECT_THAT(notes, ElementsAre("ran"));
}

TEST_F(Resources, AreKeptByType) {
    EXPECT_EQ(app.resource<Score>(), nullptr);
    app.insert_resource<Score>(1);
    const Score& score = app.insert_resource<Score>(2);
    EXPECT_EQ(app.resource<Score>(), &score);
    EXPECT_TRUE(app.remove_resource<Score>());
    EXPECT_FALSE(app.remove_resource<Score>());
}

TEST_F(Resources, MayUseTheSceneAndOlderOnesToTheEnd) {
    struct Farewell {
        App& app;
        int& result;
        ~Farewell() { result = app.resource<Score>()->points + static_cast<int>(app.scene().size()); }
    };
    int result = 0;
    {
        TestWorld world;
        world.spawn();
        world.app.insert_resource<Score>(5);
        world.app.insert_resource<Farewell>(world.app, result);
    }
    EXPECT_EQ(result, 6);
}

TEST_F(Modules, RemovingOneDropsAllThatItAdded) {
    const auto build = [&](App&) {
        app.add_module<TestModule>("inner", [&](App&) { app.add_system(Schedule::Update, note("inner")); });
        app.add_system(Schedule::Update, note("magic"));
        app.insert_resource<Score>();
        app.types().add<Mana>("Mana");
        app.prefabs().add(Prefab{"Wand"}.with("Mana"));
    };
    const auto remove = [&](App&) { notes.emplace_back(app.resource<Score>() != nullptr ? "removing" : "too late"); };
    EXPECT_TRUE(app.add_module<TestModule>("magic", build, remove));
    EXPECT_FALSE(app.add_module<TestModule>("magic", build));
    app.add_system(Schedule::Update, note("game"));
    const Entity wand = app.prefabs().spawn("Wand").value();
    app.step(0);

    EXPECT_TRUE(app.remove_module("magic"));
    app.step(0);
    EXPECT_THAT(notes, ElementsAre("inner", "magic", "game", "removing", "game"));
    EXPECT_FALSE(app.has_module("magic") || app.has_module("inner") || app.remove_module("magic"));
    EXPECT_EQ(app.resource<Score>(), nullptr);
    EXPECT_EQ(app.prefabs().find("Wand"), nullptr);
    EXPECT_FALSE(app.types().is_registered("Mana"));
    EXPECT_FALSE(app.scene().has<Mana>(wand));

    EXPECT_TRUE(app.add_module<TestModule>("magic", build));
    EXPECT_TRUE(app.scene().has<Mana>(app.prefabs().spawn("Wand").value()));
}

TEST_F(Modules, WhatOneReplacedOrSharedOutlastsIt) {
    app.insert_resource<Score>(0);
    for (const int number : {1, 2}) {
        app.add_module<TestModule>(std::to_string(number), [&](App&) {
            app.insert_resource<Score>(number);
            app.types().add<Mana>("Mana");
            app.prefabs().add(Prefab{"Cube"}.in_category(std::to_string(number)));
        });
    }
    app.remove_module("1");
    EXPECT_EQ(app.resource<Score>()->points, 2);
    EXPECT_EQ(app.prefabs().find("Cube")->category, "2");
    EXPECT_TRUE(app.types().is_registered("Mana"));
    app.remove_module("2");
    EXPECT_EQ(app.resource<Score>()->points, 0);
    EXPECT_EQ(app.prefabs().find("Cube")->category, "Shapes");
    EXPECT_FALSE(app.types().is_registered("Mana"));
}

TEST_F(Modules, OneMayRemoveItselfFromItsOwnSystem) {
    app.add_module<TestModule>("once", [&](App&) {
        app.insert_resource<Score>(7);
        app.add_system(Schedule::Update, [&](App&) {
            app.remove_module("once");
            notes.push_back(std::to_string(app.resource<Score>()->points));
        });
        app.add_system(Schedule::Update, note("never"));
    });
    app.add_system(Schedule::Update, note("game"));
    app.step(0);
    EXPECT_THAT(notes, ElementsAre("7", "game"));
    EXPECT_FALSE(app.has_module("once"));
}

TEST_F(Modules, OneWhoseBuildThrowsLeavesNothing) {
    const auto build = [&](App&) {
        app.insert_resource<Score>();
        app.types().add<Mana>("Transform");
    };
    EXPECT_THROW(app.add_module<TestModule>("clash", build), std::invalid_argument);
    EXPECT_FALSE(app.has_module("clash"));
    EXPECT_EQ(app.resource<Score>(), nullptr);
}

} // namespace
} // namespace troupe::testing
