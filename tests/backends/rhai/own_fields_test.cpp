// `get` and `set` on a script's own components: lanes reach plain fields directly, and must not be told from commands.

#include "support/test_game.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/health.hpp"

#include <gmock/gmock.h>

#include <format>
#include <limits>

namespace troupe::testing {
namespace {

struct Gauge {
    bool is_on = false;
    std::int8_t small = 0;
    std::uint32_t count = 0;
    double precise = 0;
    Vec3 aim;
    std::string label;
    float reading = 0;
};

class FieldCrowd {
public:
    FieldCrowd(std::string_view body, const GameOptions& options) : game(options) {
        game.app.types()
            .add<Gauge>("Gauge")
            .field<&Gauge::is_on>("is_on")
            .field<&Gauge::small>("small")
            .field<&Gauge::count>("count")
            .field<&Gauge::precise>("precise")
            .field<&Gauge::aim>("aim")
            .field<&Gauge::label>("label")
            .field<&Gauge::reading>("reading", {.transient = true});
        const std::string script =
            std::format("let n = entity_index(); let t = 0; fn update(dt) {{ t += 1; {} }}", body);
        for (const Entity entity : game.spawn_crowd("a.rhai", script, 300)) {
            game.scene().insert(entity, Health{});
            game.scene().insert(entity, Gauge{});
            game.scene().insert(entity, MeshRenderer{});
        }
    }

    [[nodiscard]] std::vector<std::string> log() const {
        std::vector<std::string> lines;
        lines.reserve(game.log.lines.size());
        for (const auto& line : game.log.lines) lines.push_back(line.entity + ": " + line.message);
        return lines;
    }

    TestGame game;
};

/// Gives whether the crowd ran in lanes.
bool expect_fields_as_by_commands(std::string_view body) {
    FieldCrowd plain{body, {.threads = 1, .batch = false}};
    FieldCrowd fast{body, {.threads = 2, .batch = true}};
    for (int frame = 1; frame <= 6; ++frame) {
        plain.game.step();
        fast.game.step();
        EXPECT_EQ(plain.game.state_hash(), fast.game.state_hash()) << body << " in frame " << frame;
    }
    EXPECT_EQ(plain.log(), fast.log()) << body;
    return fast.game.host().stats().at(0).batched;
}

TEST(OwnFields, OfEveryPlainTypeAreReadAndWrittenInLanes) {
    for (const char* body : {
             R"(set("Health.current", get("Health.current") - n * dt); set("health.max", get("Health.current"));)",
             R"(set("Gauge.is_on", !get("Gauge.is_on")); set("Node.visible", n % 2 == t % 2);)",
             R"(set("Gauge.small", get("Gauge.small") - n % 9); set("Gauge.count", get("Gauge.count") + n);)",
             R"(set("Gauge.precise", n); set("Gauge.precise", get("Gauge.precise") + 0.1);)",
             R"(set("Gauge.aim", get("Gauge.aim") + vec3(n, t, dt)); set("Gauge.aim.y", get("Gauge.reading"));)",
             R"(if n % 3 == t % 3 { set("Health.current", if n % 2 == 0 { 1 } else { 0.5 }); })",
             R"(translate(1, 0, 0); set("Health.max", get("Transform.translation.x") + (get("Sun.azimuth") ?? 2));)",
             R"(set("Transform.translation.y", t); translate(1, 1, 0); set("Transform.scale", position());)",
             R"(set_visibility(n % 3 == t % 3); if n % 2 == 0 { set("Node.visible", t > 2); })",
             R"(set_material_color(dt, n, 0.5, 0.25); if n % 2 == t % 2 { set_material_color(t, 1, 0); })",
         }) {
        EXPECT_TRUE(expect_fields_as_by_commands(body)) << body;
    }
}

TEST(OwnFields, ThatAreColoursAreWrittenInLanesFromEveryForm) {
    for (const char* color : {"[dt, n, 0.5, t]", "[n, t, 0.1]", "vec3(t, dt, n)", "#{ b: n, g: 0.1, r: t }",
                              "#{ r: n, g: t, b: 16777217, a: dt }", R"(get("MeshRenderer.color"))"}) {
        // Three channels must leave the alpha that has just been set.
        const std::string body =
            std::format(R"(set("MeshRenderer.color.a", t * dt); set("MeshRenderer.color", {});)", color);
        EXPECT_TRUE(expect_fields_as_by_commands(body)) << body;
    }
}

TEST(OwnFields, ThatAreColoursAreLeftToCommandsInAnyOtherForm) {
    for (const char* color :
         {"[n, t]", "[1, 2, 3, 4, n]", "#{ r: n, g: t, a: 1 }", "#{ x: n, y: t, z: 0 }", "#{ g: n }", R"([n, t, "0"])",
          "[n, 1e38 * n, 0]", "n", "if n % 2 == 0 { [n, t, 0] } else { [t, n, 0, dt] }"}) {
        expect_fields_as_by_commands(std::format(R"(set("MeshRenderer.color", {});)", color));
    }
}

TEST(OwnFields, AreWrittenInTheOrderOfCommands) {
    for (const char* body : {
             R"(if n % 50 == 25 { set_on(`${n - 3}`, "Health.max", 1); set_on(`${n + 3}`, "Health.max", 2); }
                set("Health.max", n + t);)",
             R"(if n == 100 { despawn(`${90 + t}`); despawn(`${200 + t}`); despawn(`${110 + t}`); print(t); }
                if n % 40 == 0 { print(n); }
                set("Health.max", t); set("Gauge.count", t);)",
             R"(if n == 7 { remove_component(`${t}`, "Gauge"); remove_component(`${128 + t}`, "Gauge"); }
                set("Gauge.count", n);)",
             R"(if n == 7 { remove_component(`${200 + t}`, "MeshRenderer"); despawn(`${100 + t}`); }
                set_material_color(t, 0, n); set_visibility(t % 2 == 0); set("Transform.scale.y", t);)",
         }) {
        EXPECT_TRUE(expect_fields_as_by_commands(body)) << body;
    }
}

TEST(OwnFields, ThatNeedCheckingOrConvertingAreLeftToCommands) {
    for (
        const char* body : {
            R"(set("Gauge.small", n * t);)",
            R"(set("Gauge.count", 150 - n); set("Gauge.count", t + 0.6);)",
            R"(set("Health.max", 1e38 * n); set("Health.current", 0.0 / (n % 2));)",
            R"(set("Gauge.reading", 1); set("Gauge.label", "a"); set("Gauge.is_on", 1); set("Gauge.lable", 1);)",
            R"(set("Transform.rotation.y", t); set("Transform.scale.x", 1e38 * n); set_material_color(1e38 * n, 0, 0);)",
            R"(set(if n % 2 == 0 { "Health.max" } else { "Health.current" }, t);)",
        }) {
        expect_fields_as_by_commands(body);
    }
}

TEST(OwnFields, OfATransformThatTheHostHasSpoiledAreRefusedAlike) {
    const auto log_of = [](bool batch) {
        FieldCrowd crowd{R"(set("Transform.scale.y", t); set("Transform.translation.x", t);)", {.batch = batch}};
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        crowd.game.step();
        crowd.game.scene().set_transform(crowd.game.scene().find("5"), {.translation = {nan, 0, 0}});
        crowd.game.step(2);
        return crowd.log();
    };
    EXPECT_THAT(log_of(true), ::testing::ElementsAre(::testing::HasSubstr("set: a transform cannot hold NaN")));
    EXPECT_EQ(log_of(true), log_of(false));
}

TEST(OwnFields, ThatLanesWriteAreReportedToWatchers) {
    FieldCrowd crowd{R"(if n % 100 == 1 { set("Health.max", t); })", {.threads = 2}};
    Watch watch = crowd.game.scene().watch<Health>();
    std::ignore = watch.drain();
    crowd.game.step();
    EXPECT_EQ(watch.drain().changed.size(), 3U);
}

TEST(OwnFields, ThatLanesWriteCountAsCommands) {
    FieldCrowd crowd{R"(set("Health.max", t); set("Health.current", t);)", {.limits = {.commands = 500}}};
    crowd.game.step();
    ASSERT_THAT(crowd.game.log.problems, ::testing::Not(::testing::IsEmpty()));
    EXPECT_EQ(crowd.game.log.problems.front().diagnostic.code, "CommandLimit");
}

} // namespace
} // namespace troupe::testing
