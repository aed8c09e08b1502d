#include "editor/driver.hpp"
#include "troupe/editor/profiler/profile.hpp"
#include "troupe/script/script_host.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::editor {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string crowd_running(std::string_view script, int count) {
    std::string entities;
    for (int index = 0; index < count; ++index) {
        entities += std::format(R"((components: {{"Script": (source: "scripts/{}")}}),)", script);
    }
    return entities;
}

Driver::Files profiled_project(int spinners) {
    const char* flag = R"((components: {"ScriptObject": (script_url: "scripts/flag.js", class_name: "Flag")}))";
    return {{"project.ron", R"((name: "Market"))"},
            {"scenes/main.ron", std::format("(entities: [{}{}{}{}{}])", crowd_running("spin.rhai", spinners),
                                            crowd_running("trader.rhai", spinners / 2), crowd_running("lamp.lua", 40),
                                            crowd_running("sign.rhai", 3), flag)},
            {"scripts/flag.js", R"(import * as THREE from "three";
                export class Flag {
                    build() { return this.root = new THREE.Mesh(new THREE.PlaneGeometry()); }
                    update(dt) { this.root.rotation.y += dt; }
                })"},
            {"scripts/spin.rhai", "fn update(dt) { rotate_y(dt); }"},
            {"scripts/trader.rhai", "let prices = [5, 3, 8];\nfn update(dt) {\n    prices.sort(|a, b| b - a);\n}"},
            {"scripts/lamp.lua", "function update(dt) rotate_y(dt) end"},
            {"scripts/sign.rhai", "fn on_interact() { print(\"Open daily\"); }"}};
}

TEST(Profile, GivesTheMedianAndThe99thPercentileOfTheFramesThatItKeeps) {
    Profile profile;
    for (std::uint64_t frame = 1; frame <= 400; ++frame) profile.add(frame, {static_cast<double>(frame), 2});
    EXPECT_EQ(profile.frames().size(), 300);
    EXPECT_EQ(profile.spread_of(&Profile::Frame::whole).median, 250);
    EXPECT_EQ(profile.spread_of(&Profile::Frame::whole).percentile_99, 397);
    EXPECT_EQ(profile.spread_of(&Profile::Frame::step).percentile_99, 2);
}

TEST(Profile, AScriptsTimeIsThatOfTheLastSecondAndIsSampledSeldom) {
    Profile profile;
    std::vector<ScriptStats> stats{{.source = "a.rhai", .why_not = "line 12: no"},
                                   {.source = "b.rhai", .why_not = "line 3 of lib/c d.rhai: line 4: no"},
                                   {.source = "c.graph", .why_not = "node `say`: no"}};
    int samples = 0;
    for (std::uint64_t frame = 1; frame <= 300; ++frame) {
        stats[0].seconds += frame <= 100 ? 0.009 : 0.001;
        stats[1].seconds += 0.003;
        profile.add(frame, {.whole = 10});
        if (!profile.is_sample_due()) continue;
        profile.sample(stats);
        ++samples;
    }
    EXPECT_EQ(samples, 12);
    const std::span<const Profile::ScriptRow> rows = profile.scripts();
    EXPECT_EQ(rows[2].node, "say");
    EXPECT_NEAR(rows[0].time, 1, 1e-9);
    EXPECT_NEAR(rows[1].share, 0.75, 1e-9);
    EXPECT_EQ(std::format("{}:{} {}:{}", rows[0].file, rows[0].line, rows[1].file, rows[1].line),
              "a.rhai:12 lib/c d.rhai:3");
}

TEST(Profiler, ItKeepsTheFiguresOfAPlayThatItWasHiddenForUntilTheNext) {
    Driver user{profiled_project(200)};
    user.click("Play");
    user.click("Stop");
    user.click("Tools/Profiler");
    EXPECT_TRUE(user.shows("Tools/Profiler/Last Play"));
    EXPECT_TRUE(user.shows("Tools/Profiler/Graph/16.7 ms"));
    user.click("Tools/Profiler/Script");
    EXPECT_THAT(user.shown_under("Tools/Profiler/Lanes/scripts/"),
                ElementsAre("flag.js: JavaScript runs one object at a time",
                            "lamp.lua: Lua runs one instance at a time", "sign.rhai: It has no update",
                            "spin.rhai: In lanes", StartsWith("trader.rhai: Line 3: ")));
    user.click("Tools/Profiler/Instances");
    const std::string rows = "Tools/Profiler/Row/scripts/";
    EXPECT_THAT(user.shown_under(rows), ElementsAre("spin.rhai", "trader.rhai", "lamp.lua", "sign.rhai", "flag.js"));
    user.click("Tools/Profiler/Instances");
    EXPECT_THAT(user.shown_under(rows), ElementsAre("flag.js", "sign.rhai", "lamp.lua", "trader.rhai", "spin.rhai"));

    user.write("scenes/main.ron", std::format("(entities: [{}])", crowd_running("spin.rhai", 1)));
    user.until([&] { return !user.workspace().text().contains("lamp"); });
    user.click("Step");
    EXPECT_FALSE(user.shows("Tools/Profiler/Last Play"));
    EXPECT_THAT(user.shown_under(rows), ElementsAre("spin.rhai"));
}

TEST(Pictures, Profiler) {
    Driver user{profiled_project(5'000), {.size = {1280, 800}}};
    user.preferences().layout = {.left_width = 170, .right_width = 220, .bottom_height = 316};
    user.frames();
    user.click("Tools/Profiler");
    user.click("Play");
    user.frames(Profile::frames_kept);
    user.move_to({640, 20});
    user.crop_picture_to("Tools/Panel");
    EXPECT_TRUE(user.shows("Tools/Profiler/Graph/Plot"));
    EXPECT_THAT(user.shown_under("Tools/Profiler/Lanes/"), Contains(HasSubstr("In lanes")));
}

} // namespace
} // namespace troupe::editor
