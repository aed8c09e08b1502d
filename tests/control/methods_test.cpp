#include "control/walker.hpp"
#include "troupe/control/digest.hpp"
#include "troupe/player/script_objects.hpp"

namespace troupe::control {
namespace {

using Methods = WalkerTest;

TEST(Digests, AreTheUsualOnes) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(base64("") + base64("f") + base64("fo") + base64("foobar"), "Zg==Zm8=Zm9vYmFy");
}

TEST_F(Methods, StatusTellsTheRunningSourceFromTheFileUntilAReload) {
    start();
    EXPECT_EQ(call("status")["scripts.0.hash"], sha256(walk_script));
    call("step");
    const std::string saved_on_windows = "\xEF\xBB\xBF"
                                         "fn init() { print(\"new\"); }\r\n";
    project.write("scripts/walk.rhai", saved_on_windows);

    const Answer before = call("status");
    EXPECT_EQ(before["scripts.0.source"], "scripts/walk.rhai");
    EXPECT_EQ(before["scripts.0.hash"], sha256(walk_script));
    EXPECT_EQ(before["scripts.0.file_hash"], sha256(saved_on_windows));
    EXPECT_EQ(before["scripts.0.up_to_date"], "false");
    EXPECT_EQ(before["scripts.0.instances"], "1");

    const Answer after = call("reload");
    EXPECT_EQ(after["reloaded"], R"(["scripts/walk.rhai"])");
    EXPECT_EQ(after["errors"], "[]");
    EXPECT_EQ(after["scripts.0.hash"], sha256(saved_on_windows));
    EXPECT_EQ(after["scripts.0.up_to_date"], "true");
    EXPECT_EQ(call("logs", R"({"level": "info"})")["logs.0.message"], "new");
    EXPECT_EQ(call("status")["frame"], "1");
}

TEST_F(Methods, AReloadTellsOfTheScenesErrorAndThatItsFileHasChanged) {
    const auto scene = project.write("scenes/main.ron", R"((entities: [(components: {"Helth": ()})]))");
    start();
    EXPECT_THAT(call("status")["error.message"], HasSubstr("Helth"));
    EXPECT_EQ(call("reload").size_of("errors"), 1);
    EXPECT_EQ(call("reload")["warnings"], "[]");
    last_write_time(scene, last_write_time(scene) + std::chrono::hours{1});
    EXPECT_EQ(call("reload")["warnings.0.code"], "NotReloaded");
}

TEST_F(Methods, ABrokenScriptGivesItsLineUntilItIsMendedWhetherItHasStartedOrNot) {
    start();
    for (int frames = 0; frames < 2; ++frames, call("step")) {
        project.write("scripts/walk.rhai", "let a = 1;\nfn update(dt) { let = 3; }\n");
        for (int asked = 0; asked < 2; ++asked) {
            const Answer broken = call("reload");
            ASSERT_EQ(broken.size_of("errors"), 1) << broken.text;
            EXPECT_EQ(broken["errors.0.file"] + ':' + broken["errors.0.line"], "scripts/walk.rhai:2");
            EXPECT_EQ(broken["errors.0.count"], "1");
        }
        const Answer status = call("status");
        EXPECT_EQ(status["scripts.0.hash"], "null");
        EXPECT_EQ(status["scripts.0.state"], "paused");
        EXPECT_EQ(status["scripts.0.error.kind"], "compile");

        project.write("scripts/walk.rhai", walk_script);
        const Answer mended = call("reload");
        EXPECT_EQ(mended["errors"], "[]");
        EXPECT_EQ(mended["scripts.0.state"], "running");
        EXPECT_EQ(mended["scripts.0.error"], "null");
    }
}

TEST_F(Methods, InKeepModeTheOldHashRunsOnBesideTheNewError) {
    start({.reload = Project::Reload::Keep});
    call("step", "[5]");
    project.write("scripts/walk.rhai", "fn update(dt) {");
    EXPECT_EQ(call("reload")["errors.0.line"], "1");
    const Answer status = call("status");
    EXPECT_EQ(status["scripts.0.hash"], sha256(walk_script));
    EXPECT_EQ(status["scripts.0.state"], "running");
    EXPECT_EQ(status["scripts.0.error.line"], "1");

    project.write("scripts/walk.rhai", std::format("{}// mended", walk_script));
    EXPECT_EQ(call("reload")["scripts.0.error"], "null");
    EXPECT_EQ(variable("frames"), "5");
}

TEST_F(Methods, AChangedImportMakesAScriptOutOfDate) {
    project.write("scripts/walk.rhai", R"(import "speed" as speed; fn update(dt) {})");
    project.write("scripts/speed.rhai", "fn of() { 1 }");
    start();
    call("step");
    project.write("scripts/speed.rhai", "fn of() { 2 }");
    EXPECT_THAT(call("status")["scripts.0.imports"], HasSubstr(sha256("fn of() { 1 }")));
    EXPECT_EQ(call("status")["scripts.0.up_to_date"], "false");
    EXPECT_EQ(call("reload")["scripts.0.up_to_date"], "true");
}

TEST_F(Methods, ARuntimeErrorComesFromTheStepThatMetItAndStaysInTheStatus) {
    project.write("a.lua", "local n = 0\nfunction update(dt)\n n = n + 1\n if n == 3 then error('third') end\nend\n");
    start({.path = "a.lua", .count = 4});
    EXPECT_EQ(call("step", "[2]")["errors"], "[]");
    const Answer failed = call("step", "[2]");
    EXPECT_EQ(failed["errors.0.line"], "4");
    EXPECT_EQ(failed["errors.0.count"], "4");
    const Answer status = call("status");
    EXPECT_EQ(status["scripts.0.paused"], "4");
    EXPECT_EQ(status["scripts.0.error.entity"], "0");
    EXPECT_EQ(call("query", R"({"entity": 2})")["entities.0.scripts.0.state"], "paused");
    const Answer logs = call("logs", R"({"level": "error"})");
    ASSERT_EQ(logs.size_of("logs"), 1) << logs.text;
    EXPECT_EQ(logs["logs.0.frame"] + ' ' + logs["logs.0.file"] + ':' + logs["logs.0.line"], "3 a.lua:4");
}

TEST_F(Methods, AScriptObjectHasAHashAndReloadsLikeAScript) {
    if (!player::has_script_objects()) GTEST_SKIP() << "this build has no script objects";
    const std::string whole =
        "import * as THREE from 'three';\nexport class Shed {\n    build() { return new THREE.Group(); }\n}\n";
    project.write("Shed.js", whole);
    start({.path = "Shed.js"});
    for (int frames = 0; frames < 2; ++frames, call("step")) {
        project.write("Shed.js", "export class Shed {\n    build() { let = = 1; }\n}\n");
        const Answer broken = call("reload");
        ASSERT_EQ(broken.size_of("errors"), 1) << broken.text;
        EXPECT_EQ(broken["errors.0.line"] + ' ' + broken["scripts.0.hash"] + ' ' + broken["scripts.0.state"],
                  "2 null paused");
        project.write("Shed.js", whole);
        const Answer mended = call("reload");
        EXPECT_EQ(mended["errors"], "[]");
        EXPECT_EQ(mended["scripts.0.hash"], sha256(whole));
    }
    EXPECT_EQ(call("query")["entities.0.components.ScriptObject.runtime_state"], "ready");
}

TEST_F(Methods, ReloadTakesInPrefabsAndTellsOfBrokenOnes) {
    start();
    project.write("prefabs/Coin.ron", R"((prefab: "Sphere"))");
    project.write("prefabs/Bad.ron", "(\n  prefab: ,\n)");
    call("reload");
    EXPECT_EQ(call("reload")["errors.0.file"], "prefabs/Bad.ron");
    EXPECT_EQ(call("spawn", R"(["Coin"])")["components.MeshRenderer.shape"], "Sphere");
}

TEST_F(Methods, AKeyIsHeldForExactlyTheFramesOfItsStep) {
    start();
    EXPECT_EQ(call("step", R"({"frames": 60, "hold": ["KeyW"]})").text,
              R"({"state": "paused", "frame": 60, "stepped": 60, "complete": true, "errors": []})");
    call("step", "[5]");
    EXPECT_EQ(variable("held"), "60");
    EXPECT_EQ(player("position"), "[0.0, 0.0, -15.0]");
    EXPECT_EQ(call("logs", R"({"level": "info"})")["logs.0.message"], "let go in frame 61");

    call("step", R"({"frames": 2, "press": "w"})");
    call("step", "[3]");
    call("step", R"({"release": "W"})");
    EXPECT_EQ(variable("held"), "65");
    EXPECT_EQ(
        call("step", R"({"events": [{"frame": 2, "press": "KeyW"}, {"frame": 9, "release": "KeyW"}]})")["stepped"],
        "9");
    EXPECT_EQ(variable("held"), "72");
}

TEST_F(Methods, SteppingGivesTheSameWorldAsAPlainRun) {
    const auto input = project.write("input.json", R"({"events": [{"frame": 4, "press": "KeyW"},
        {"frame": 24, "release": "KeyW"}, {"frame": 24, "interact": "Player"}]})");
    std::ostringstream plain;
    std::ostringstream ignored;
    ASSERT_EQ(run_game(
                  {.path = project.path(), .frames = 30, .input = input, .report = "-"}, [] { return false; }, plain,
                  ignored),
              ExitStatus::Success);
    start();
    call("reload");
    call("step", "[3]");
    call("status");
    call("step", R"([20, "KeyW"])");
    call("step", R"({"frames": 7, "interact": "Player"})");
    EXPECT_EQ(call("status")["state_hash"], Answer{plain.str()}["state_hash"]);
    EXPECT_THAT(call("logs").text, HasSubstr("touched"));
}

TEST_F(Methods, AStepWithAMistakeRunsNothingAndNamesIt) {
    start();
    for (const auto& [params, message] : std::vector<std::pair<std::string, std::string>>{
             {R"({"hold": "KeyW,Spce"})", "did you mean `Space`?"},
             {R"({"frames": 0})", "from 1 to 1000000"},
             {R"({"frames": 1.5})", "a whole number"},
             {R"({"frames": 1e30})", "a whole number"},
             {R"({"frams": 1})", "did you mean `frames`?"},
             {R"({"interact": "Playr"})", "did you mean `Player`?"},
             {R"({"frames": 2, "events": [{"frame": 9, "press": "KeyW"}]})", "this step has only 2"},
             {R"({"events": [{"frame": -1, "press": "KeyW"}]})", "a whole number"},
             {R"({"events": [{"pres": "KeyW"}]})", "did you mean `press`?"},
             {R"({"events": [1]})", "array of objects"}}) {
        const Answer error = call("step", params);
        EXPECT_EQ(error["code"], "-32602") << params;
        EXPECT_THAT(error["message"], HasSubstr(message));
    }
    EXPECT_EQ(call("step")["frame"], "1");
    EXPECT_EQ(variable("held"), "0");
}

TEST_F(Methods, PlayRunsPauseHoldsAndStopEndsTheRunWithItsReport) {
    start({.report = "-"});
    EXPECT_EQ(call("play")["state"], "playing");
    ASSERT_TRUE(eventually([&] { return call("status")["frame"] != "0"; }));
    const std::string frame = call("pause")["frame"];
    EXPECT_EQ(variable("frames"), frame);
    EXPECT_EQ(call("stop")["state"], "stopped");
    EXPECT_EQ(finish(), ExitStatus::Success);
    EXPECT_EQ(Answer{report.str()}["frames"], frame);
    EXPECT_FALSE(exists(socket));
}

TEST_F(Methods, AStepEndsWithTheRun) {
    start({.frames = 10});
    EXPECT_EQ(call("step", "[50]").text,
              R"({"state": "stopped", "frame": 10, "stepped": 10, "complete": false, "errors": []})");
    EXPECT_EQ(finish(), ExitStatus::Success);
}

TEST_F(Methods, QueryFiltersAndPages) {
    start();
    for (int count = 0; count < 3; ++count) call("spawn", R"({"name": "Twin", "parent": "Wall"})");
    EXPECT_EQ(call("query")["total"], "5");
    EXPECT_EQ(call("query", R"({"component": "collider"})")["entities.0.name"], "Wall");
    EXPECT_EQ(call("query", R"({"script": "walk.rhai"})")["total"], "1");
    const Answer page = call("query", R"({"name": "Twin", "offset": 1, "limit": 1})");
    EXPECT_EQ(page["total"], "3");
    EXPECT_EQ(page.size_of("entities"), 1);
    EXPECT_EQ(page["entities.0.parent"], "Wall");
    EXPECT_EQ(call("query", R"({"offset": 99})")["entities"], "[]");

    EXPECT_THAT(call("despawn", R"(["Twin"])")["message"], HasSubstr("3 entities are named `Twin`"));
    EXPECT_EQ(call("despawn", std::format(R"(["{}"])", page["entities.0.id"]))["despawned"], "1");
    EXPECT_EQ(call("despawn", R"(["Wall"])")["despawned"], "3");
    EXPECT_THAT(call("query", R"({"component": "Transfrom"})")["message"], HasSubstr("did you mean `Transform`?"));
    EXPECT_THAT(call("query", R"({"script": "scripts/wlak.rhai"})")["message"], HasSubstr("`scripts/walk.rhai`"));
}

TEST_F(Methods, SetTakesAValueInAnyOfItsSpellings) {
    start();
    int turn = 0;
    for (const std::string_view spelling :
         {R"j("Transform", {"translation": [X, 2, 3]})j", R"j("Transform.translation", {"x": X})j",
          R"j("transform.translation", "X, 2, 3")j", R"j("position", "(X, 2, 3)")j", R"j("position.x", "X")j",
          R"j("Transform", "(translation: (X, 2, 3))")j", R"j("Transform", "{\"translation\": [X, 2, 3]}")j"}) {
        std::string params = std::format(R"(["Player", {}])", spelling);
        params.replace(params.find('X'), 1, std::to_string(++turn));
        EXPECT_EQ(call("set", params)["value.translation"], std::format("[{}.0, 2.0, 3.0]", turn)) << params;
    }
    EXPECT_EQ(player("position"), "[7.0, 2.0, 3.0]");
    EXPECT_EQ(call("set", R"j(["Wall", "Collider.shape", "Sphere(2)"])j")["value.shape"], R"({"Sphere": [2.0]})");
    EXPECT_EQ(call("set", R"(["Player", "Script.props.speed", 2.5])")["value.props.speed"], "2.5");
    EXPECT_EQ(call("set", R"(["Wall", "Collider", null])")["value"], "null");
    EXPECT_EQ(call("set", R"(["Wall", "Node.name", 7])")["entity"], "7");
}

TEST_F(Methods, WhatQueryShowsCanBeSetOnAnotherEntity) {
    start();
    for (const char* shape : {"Box((1, 2, 3))", "Capsule(1, 4)", "Mesh"}) {
        call("set", std::format(R"(["Wall", "Collider.shape", "{}"])", shape));
        const std::string collider = call("query", R"(["Wall"])")["entities.0.components.Collider"];
        EXPECT_EQ(call("set", std::format(R"(["Player", "Collider", {}])", collider))["value"], collider);
    }
    const std::string components = player("components");
    EXPECT_EQ(call("spawn", std::format(R"({{"components": {}}})", components))["components"], components);
}

TEST_F(Methods, AnEditThatIsRefusedChangesNothing) {
    start();
    const std::string before = call("query").text;
    for (const auto& [method, params, message] : std::vector<std::array<std::string, 3>>{
             {"set", R"(["Playr", "Transform", {}])", "did you mean `Player`?"},
             {"set", R"(["Player", "Transform", {"scale": [2, 2, 2], "translaton": [1, 1, 1]}])", "`translation`?"},
             {"set", R"(["Player", "Transform.scale", [1, 2]])", "expected 3 values"},
             {"set", R"j(["Player", "position", "(NaN, 0, 0)"])j", "NaN"},
             {"set", R"(["Player", "Transform", null])", "Transform"},
             {"set", R"(["Player", "Collider.sensor", true])", "has no `Collider`"},
             {"set", R"(["Player", "Transform"])", "needs `value`"},
             {"spawn", R"(["Cueb"])", "`Cube`"},
             {"spawn", R"({"prefab": "Cube", "position": "up"})", "Vec3"},
             {"undo", "{}", "for the editor"},
             {"screenshot", R"(["scripts/walk.rhai"])", "must end in .png"}}) {
        EXPECT_THAT(call(method, params)["message"], HasSubstr(message));
    }
    EXPECT_EQ(call("query").text, before);
}

TEST_F(Methods, ASpawnedEntityRunsItsScript) {
    start();
    call("step");
    const Answer made = call("spawn", R"({"prefab": "Sphere", "name": "Twin", "position": [1, 0, 0], )"
                                      R"("components": {"Script": {"source": "scripts/walk.rhai"}}})");
    EXPECT_EQ(made["name"], "Twin");
    EXPECT_EQ(call("status")["scripts.0.instances"], "2");
    call("step", R"([4, "KeyW"])");
    EXPECT_EQ(call("query", R"(["Twin"])")["entities.0.position"], "[1.0, 0.0, -1.0]");
}

TEST_F(Methods, ACursorGivesEachLineOnceAndSaysWhatWasDropped) {
    project.write("count.rhai", "let n = 0; fn update(dt) { n += 1; print(n); }");
    start({.path = "count.rhai"});
    call("step", "[5]");
    const Answer first = call("logs", R"({"limit": 3})");
    EXPECT_EQ(first["logs.2.message"] + ' ' + first["more"], "3 true");
    const Answer rest = call("logs", std::format("[{}]", first["cursor"]));
    EXPECT_EQ(rest["logs.0.message"] + ' ' + rest["more"], "4 false");
    EXPECT_EQ(call("logs", std::format("[{}]", rest["cursor"]))["logs"], "[]");
    EXPECT_THAT(call("logs", "[6]")["message"], HasSubstr("past the end"));

    call("step", "[10002]");
    const Answer late = call("logs", std::format("[{}]", rest["cursor"]));
    EXPECT_EQ(late["dropped"] + ' ' + late["logs.0.message"], "2 8");
}

TEST_F(Methods, ARecordingHasTheInputOfStepsAndRefusesWhatItCannotHold) {
    const std::filesystem::path recording = project.path() / "run.json";
    start({.record = recording});
    call("step", R"([10, "KeyW"])");
    for (const auto& [method, params] :
         {std::pair{"set", R"(["Player", "position.x", 1])"}, std::pair{"spawn", "{}"},
          std::pair{"despawn", R"(["Wall"])"}, std::pair{"step", R"({"interact": "Player"})"}}) {
        EXPECT_THAT(call(method, params)["message"], HasSubstr("`--record`"));
    }
    call("step", "[5]");
    const std::string hash = call("status")["state_hash"];
    call("stop");
    ASSERT_EQ(finish(), ExitStatus::Success);

    start({.input = recording, .report = "-"});
    EXPECT_THAT(call("step", R"([1, "KeyW"])")["message"], HasSubstr("plays a recording"));
    EXPECT_EQ(call("step", "[99]")["frame"], "15");
    finish();
    EXPECT_EQ(Answer{report.str()}["state_hash"], hash);
}

} // namespace
} // namespace troupe::control
