#include "support/test_game.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <format>

namespace troupe::testing {
namespace {

/// A crowd whose `update` has the given body, with read-only functions that have no lane form.
class ReadingCrowd {
public:
    ReadingCrowd(std::string_view body, const GameOptions& options) : game(options) {
        game.declare([this](ScriptApi& api) { declare(api); });
        game.spawn_crowd("a.rhai",
                         std::format(R"(
            let n = entity_index(); let t = 0.0; let held = [];
            fn props() {{ #{{speed: 2.0}} }}
            fn init() {{ start_timer("x", 0.02 + n % 4 * 0.02, true); }}
            fn update(dt) {{ {} }})",
                                     body),
                         200);
    }

    std::atomic<int> settings_read = 0;
    TestGame game;

private:
    void declare(ScriptApi& api) {
        api.function("setting", {"key"}, "", [this](const GameContext& now, std::string_view key) -> ScriptValue {
            ++settings_read;
            const auto frame = static_cast<int>(now.elapsed() * 60.01);
            if (key == "late" && frame > 2) return 2.5;
            if (key == "fickle") return frame % 3 == 0 ? ScriptValue{} : frame % 3 == 1 ? ScriptValue{1} : 0.5;
            if (key == "list") return ScriptValue::List(40, frame);
            return {};
        });
        api.function("census", {"own"}, "", [this](const WorldContext& world, bool own) {
            ++settings_read;
            return own ? world.entity_index() : world.scene().size();
        });
        api.global("live_x", "", [](const EntityContext& self) { return self.transform().translation.x; });
        api.function("odd_only", {}, "", [](const EntityContext& self) {
            return self.entity_index() % 2 == 1 ? std::optional{1.5} : std::nullopt;
        });
        api.function("costly", {}, "", [](const EntityContext& self) {
            self.charge(self.entity_index());
            return 1;
        });
    }
};

/// Gives the reason if the crowd did not run in lanes.
std::string expect_same_in_lanes(std::string_view body, const Limits& limits = {}) {
    ReadingCrowd plain{body, {.threads = 1, .batch = false, .limits = limits}};
    ReadingCrowd fast{body, {.threads = 2, .batch = true, .limits = limits}};
    for (int frame = 1; frame <= 16; ++frame) {
        plain.game.step();
        fast.game.step();
        EXPECT_EQ(plain.game.state_hash(), fast.game.state_hash()) << body << " in frame " << frame;
    }
    EXPECT_EQ(plain.game.log.problems.size(), fast.game.log.problems.size()) << body;
    if (limits == Limits{}) {
        EXPECT_THAT(plain.game.warnings(), ::testing::IsEmpty()) << body;
    }
    return fast.game.host().stats().at(0).why_not;
}

TEST(HostLanes, KeepScriptsThatOnlyReadAndGiveTheInterpretersBits) {
    for (const char* body : {
             "translate(delta, elapsed, position_x + rotation_y); t += self_health;",
             "if self_entity_name == \"7\" || has_parent { n += self_entity_id; }",
             "for name in timers_finished { if name == \"x\" { n += 1; } }",
             "if timers_finished.contains(\"x\") { n += 1; } if \"y\" in timers_finished { n = 0; }",
             "if timers_finished.len() > 0 && n % 50 == 0 { start_timer(\"y\", 0.03); }",
             "t += random() + random_range(1, 2);",
             "translate((setting(\"late\") ?? 1) * dt, setting(\"never\") ?? 0.5, 0);",
             "let s = setting(\"fickle\"); if s != () { t += s; }",
             "t += setting(\"list\")[n % 40]; held = setting(\"list\");",
             "if n == 0 && elapsed > 0.05 { shared_set(\"v\", 3); } t += (shared_get(\"v\") ?? 1.0) * speed;",
             "if is_key_pressed(\"KeyW\") || !is_key_pressed(_keys_pressed, \"KeyS\") { t += input_x + dt; }",
             "t += input_axis_2d(\"move\")[1] + gamepads.len();",
             "t += odd_only() ?? 0.25;",
             "translate(1, 0, 0); t = live_x; translate(1, 0, 0); t += live_x;",
             "if n % 3 == 0 { live_x += 1; } translate(1, 0, 0); if n % 2 == 0 { live_x = n; } t = live_x;",
             "t += get(\"Transform.scale.x\") + (get(\"Health.current\") ?? 2.0);",
             "let other = find_entity(`${n + 1}`); if other != () { t += get_on(other, \"Transform.scale\").y; }",
             "translate(n, 1, 0); t += world_position(\"7\").x + world_position(\"150\").y;",
             "translate(n, 1, 0); t += world_position(`${n / 50}`).x + world_position(entity()).x;",
             "translate(n, 1, 0); if is_alive(\"9\") { t += get_on(\"9\", \"Transform.translation.x\"); }",
             R"(if t == 0.0 && n % 20 > 8 { set_parent(entity(), `${n - 1}`); }
                if t == 0.0 && n % 20 in 1..5 { set_parent(entity(), `${n / 20 * 20}`); }
                translate(1, n, 0); rotate_z(dt); t += 1.0 + world_position().length();)",
             "rotate(n, 3, 7); set_scale(n, 2, 3); t += rotation_x + rotation_y * rotation_z + scale_x; t += scale_z;",
             "if has_component(\"transform\") && !has_component(\"Health\") && !has_component(\"No\") { n += 1; }",
             "let v = get(\"Transform.scale\"); v.x += dt; set_scale(v);",
         }) {
        EXPECT_EQ(expect_same_in_lanes(body), "") << body;
    }
}

TEST(HostLanes, LeaveTheRestToTheInterpreterAndSayWhy) {
    EXPECT_THAT(expect_same_in_lanes("for k in 0..n % 3 + 1 { t += live_x; live_x += 1.0; }"),
                ::testing::HasSubstr("line 5: it assigns to a context global in a loop"));
}

TEST(HostLanes, PassTheOperationLimitInTheRowsThatTheInterpreterDoes) {
    expect_same_in_lanes("n += costly();", {.operations = 195});
    // An instance that shared the list with another would pay for a copy here.
    const std::string_view keeps_a_list = R"(
        if held.is_empty() { held = setting("list"); } else if n == 0 { held.push(1); for k in 0..99 {} })";
    for (const std::uint64_t operations : {99, 100, 101, 102}) {
        expect_same_in_lanes(keeps_a_list, {.operations = operations});
    }
}

TEST(HostLanes, ReadTheGameOnceForAGroupThatAsksTheSame) {
    ReadingCrowd crowd{"t += setting(if n < 150 { \"late\" } else { \"never\" }) ?? 1.0; setting(\"list\");", {}};
    crowd.game.step(8);
    crowd.settings_read = 0;
    crowd.game.step();
    EXPECT_EQ(crowd.settings_read, 5) << "two groups make two calls, and those in the second ask for two keys";
}

TEST(HostLanes, ReadTheWorldOnceForAGroupUnlessTheAnswerRestsOnWhoAsks) {
    for (const auto& [body, calls] : {std::pair{"t += census(false);", 2}, {"t += census(true);", 200}}) {
        EXPECT_EQ(expect_same_in_lanes(body), "");
        ReadingCrowd crowd{body, {}};
        crowd.game.step(8);
        crowd.settings_read = 0;
        crowd.game.step();
        EXPECT_EQ(crowd.settings_read, calls) << body;
    }
}

TEST(HostLanes, ReadTheGameOnceInAPassWhereAllAskTheSame) {
    ReadingCrowd crowd{"t += setting(\"late\") ?? 1.0;", {}};
    crowd.game.step(8);
    crowd.settings_read = 0;
    crowd.game.step(3);
    EXPECT_EQ(crowd.settings_read, 3);
}

} // namespace
} // namespace troupe::testing
