#include "exporter/exporting.hpp"
#include "support/sounds.hpp"
#include "troupe/baked/baked_assets.hpp"
#include "troupe/baked/pack.hpp"

#include <format>

namespace troupe {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::UnorderedElementsAre;

/// The real player is tested in a browser, in tests/web.
class WebExport : public troupe::testing::Exporting {
protected:
    WebExport() {
        options.target = ExportTarget::Web;
        folder.write("players/web/index.html", R"(<title>{{name}}</title><body data-bytes="{{bytes}}">)");
        for (const std::string file : {"player.wasm", "player.js", "page.js", "licenses/a.txt"}) {
            folder.write("players/web/" + file, "12345");
        }
    }

    [[nodiscard]] Files packed() const {
        const std::string pack = files_in(options.output).at("game.pack");
        const auto listed = baked::read_pack(pack);
        Files files;
        for (const auto& [path, bytes] : listed.value()) files.emplace(path, bytes);
        return files;
    }

    /// Each error as `file:line: message`, with a graph's node in place of the line.
    std::vector<std::string> refusals() {
        EXPECT_EQ(run(), ExitStatus::Errors);
        EXPECT_FALSE(exists(options.output));
        std::vector<std::string> rows;
        for (const nlohmann::json& row : result["errors"]) {
            EXPECT_EQ(row["code"], "NativeOnly") << row;
            const std::string message = row["message"];
            const nlohmann::json place = row.contains("node") ? row["node"] : row.value("line", nlohmann::json{});
            rows.push_back(std::format("{}:{}: {}", row["file"].get<std::string>(), place.dump(),
                                       message.substr(0, message.find(','))));
        }
        return rows;
    }
};

TEST_F(WebExport, IsThePlayerAndOnePack) {
    write("data/<odd> é?.txt", "kept");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    const Files files = files_in(options.output);
    for (const char* name : {"player.wasm", "player.js", "page.js", "licenses/a.txt"})
        EXPECT_TRUE(files.contains(name));
    EXPECT_FALSE(exists(options.output / "assets"));
    EXPECT_EQ(files.at("index.html"),
              std::format(R"(<title>Small</title><body data-bytes="{}">)", files.at("game.pack").size() + 5));
    EXPECT_THAT(packed(),
                ElementsAre(Key("data/<odd> é?.txt"), Key("main.rhai"), Key("project.ron"), Key("scenes/main.ron")));
}

TEST_F(WebExport, TheNameStaysText) {
    write("project.ron", R"((name: "</script><b>\"&{{bytes}}\n"))");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    EXPECT_THAT(files_in(options.output).at("index.html"),
                HasSubstr("<title>&#60;/script&#62;&#60;b&#62;&#34;&#38;{{bytes}}&#10;</title>"));
}

TEST_F(WebExport, SaysHowToBuildAMissingPlayer) {
    remove_all(options.players / "web");
    EXPECT_EQ(run(), ExitStatus::Refused);
    EXPECT_THAT(err.str(), HasSubstr("./dev web"));
}

#if TROUPE_HAS_IMPORTERS

TEST_F(WebExport, BakesModelsImagesAndSounds) {
    for (const char* name : {"brick.glb", "brick.png"}) {
        write(std::string{"models/"} + name,
              read_file(std::string{"examples/bricks/models/"} + name, SIZE_MAX).value());
    }
    write("lone.PNG", read_file("examples/bricks/models/brick.png", SIZE_MAX).value());
    write("beep.wav", troupe::testing::wav_file(troupe::testing::tone(440, 0.5, 0.1, 8'000), 8'000));
    write("broken.ogg", "no sound");
    ASSERT_EQ(run(), ExitStatus::Success) << result;

    const Files files = packed();
    const ImageData image = baked::read_image(files.at("lone.PNG")).value();
    EXPECT_THAT(baked::read_model(files.at("models/brick.glb")).value().images, ElementsAre(image));
    EXPECT_EQ(baked::read_sound(files.at("beep.wav")).value().frames(), 800);
    EXPECT_FALSE(files.contains("models/brick.png"));
    EXPECT_FALSE(files.contains("broken.ogg"));
    EXPECT_EQ(result["warnings"].at(0)["file"], "broken.ogg");
}

#endif

#if TROUPE_HAS_PHYSICS && TROUPE_HAS_NAVIGATION && TROUPE_HAS_OBJECTS && TROUPE_HAS_BACKEND_LUA

TEST_F(WebExport, NamesEachPlaceThatIsNativeOnly) {
    write("main.rhai", "fn update() {\n  nav_stop();\n  print(get(\"RigidBody.mass\"));\n  // raycast\n}");
    write("push.graph", R"({"version": 1, "name": "push", "nodes": [
        {"id": "start", "kind": "OnStart"},
        {"id": "halt", "kind": "Call", "inputs": {"function": "nav_stop"}}],
        "connections": [{"from": "start.out", "to": "halt.in"}]})");
    write("old.LUA", "function update() end");
    write("tree.js", "export class Tree {}");
    write("prefabs/Crate.ron", "(name: \"Crate\",\n components: {\"Collider\": ()})");
    write("scenes/other.ron", R"((entities: [
        (components: {"Script": (source: "old.LUA")}),
        (components: {"NavAgent": ()}),
        (components: {"ScriptObject": (script_url: "tree.js", class_name: "Tree")}),
    ]))");
    write("tests/only_a_test.lua", "function test_nothing() end");
    // It is said even where the player is not built.
    remove_all(options.players / "web");
    EXPECT_THAT(refusals(),
                UnorderedElementsAre(
                    "main.rhai:2: `nav_stop` needs navigation", "main.rhai:3: `RigidBody` needs physics",
                    "push.graph:\"halt\": `nav_stop` needs navigation", "old.LUA:null: this file needs Lua",
                    "tree.js:null: this file needs script objects", "prefabs/Crate.ron:2: `Collider` needs physics",
                    "scenes/other.ron:2: `old.LUA` needs Lua", "scenes/other.ron:3: `NavAgent` needs navigation",
                    "scenes/other.ron:4: `ScriptObject` needs script objects"));
}

TEST_F(WebExport, AScriptObjectsFileIsNativeOnlyUnderEitherExtension) {
    write("tree.js", "export class Tree {}");
    write("bush.mjs", "export class Bush {}");
    EXPECT_THAT(refusals(), UnorderedElementsAre("tree.js:null: this file needs script objects",
                                                 "bush.mjs:null: this file needs script objects"));
}

TEST_F(WebExport, NamesWhatACheckWouldForgive) {
    write("project.ron", "() // troupe: extern move_controller, nav_clear_destination");
    write("main.rhai", R"(// troupe: extern raycast
        fn a() { try { apply_force(0, 1, 0); } catch {} }
        fn b() { raycast(vec3(), vec3(0, 1, 0), 2.0); }
        fn c() { let stop = Fn("nav_stop"); stop.call(); }
        fn d() { try { get("RigidBody.mass"); } catch {} }
        fn e() { nav_clear_destination(); }
        fn f() { if is_def_fn("set_gravity_scale", 1) { set_gravity_scale(1.0); } })");
    write("levels/two.ron", R"((entities: [(components: {"Collider": ()})]))");
    EXPECT_THAT(refusals(),
                UnorderedElementsAre(
                    "main.rhai:2: `apply_force` needs physics", "main.rhai:3: `raycast` needs physics",
                    "main.rhai:4: `nav_stop` needs navigation", "main.rhai:5: `RigidBody` needs physics",
                    "main.rhai:6: `nav_clear_destination` needs navigation",
                    "main.rhai:7: `set_gravity_scale` needs physics", "levels/two.ron:1: `Collider` needs physics"));
}

TEST_F(WebExport, WarnsOfHooksThatOnlyPhysicsFires) {
    write("main.rhai", "// fn on_exit(other) {}\nfn on_collision(other) {}");
    write("touch.graph", R"({"version": 1, "name": "touch", "nodes": [
        {"id": "touched", "kind": "OnEnter"}, {"id": "say", "kind": "Call", "inputs": {"function": "quit"}}],
        "connections": [{"from": "touched.out", "to": "say.in"}]})");
    ASSERT_EQ(run(), ExitStatus::Success) << result;
    const nlohmann::json& warnings = result["warnings"];
    ASSERT_EQ(warnings.size(), 2) << result;
    EXPECT_EQ(warnings[0]["line"], 2);
    EXPECT_EQ(warnings[0]["code"], "NativeOnly");
    EXPECT_EQ(warnings[1]["node"], "touched");
}

TEST_F(WebExport, AScriptsOwnFunctionMayHaveANativeName) {
    write("main.rhai", "fn nav_stop() {} fn update() { nav_stop(); Fn(\"nav_stop\").call(); print(\"RigidBody\"); }");
    EXPECT_EQ(run(), ExitStatus::Success) << result;
}

#endif

} // namespace
} // namespace troupe
