#include "objects/object_game.hpp"
#include "troupe/objects/module_loader.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/world/components.hpp"

#include <format>
#include <map>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

using Load = ObjectGame;
using Build = ObjectGame;
using Update = ObjectGame;
using Dispose = ObjectGame;
using Tombstone = ObjectGame;
using Invalidate = ObjectGame;

const std::string talker = R"(build() { console.log("build"); return new THREE.Group(); }
                              dispose() { console.log("dispose"); })";

struct MemoryLoader final : ModuleLoader {
    std::expected<std::string, Diagnostic> load(const std::string& path) override {
        asked.push_back(path);
        return texts.at(path);
    }

    std::map<std::string, std::string> texts;
    std::vector<std::string> asked;
};

TEST_F(Load, QuickJsStartsOnlyForAnEnabledComponentWithAScriptAndAClass) {
    folder.write("a.js", module_of(talker));
    const std::array idle{spawn(""), spawn("a.js", ""), spawn("a.js")};
    edit(idle[2]).enabled = false;
    step(2);
    for (const Entity entity : idle) EXPECT_EQ(state(entity), State::Idle);
    EXPECT_EQ(system().stats().contexts_started, 0);
}

TEST_F(Load, ThreeAndEachModuleLoadOnceForACrowd) {
    folder.write("a.js", module_of(empty_build, R"(console.log("loaded");)"));
    for (int count = 0; count < 50; ++count) spawn("a.js");
    step(2);
    EXPECT_THAT(printed(), ElementsAre("loaded"));
    EXPECT_EQ(system().stats().objects, 50);
    EXPECT_EQ(system().stats().contexts_started, 1);
}

TEST_F(Load, ALoaderCanTakeThePlaceOfTheProjectsFiles) {
    const auto loader = std::make_shared<MemoryLoader>();
    loader->texts = {{"mem/a.js", module_of(talker, R"(import "./b.js";)")}, {"mem/b.js", "console.log('b')"}};
    system().set_loader(loader);
    spawn("./mem/a.js");
    const Entity unknown = spawn("unknown.js");
    step(3);
    EXPECT_THAT(printed(), ElementsAre("b", "build"));
    EXPECT_THAT(loader->asked, ElementsAre("mem/a.js", "mem/b.js", "unknown.js"));
    EXPECT_EQ(error(unknown).code, "LoaderFailed");
}

TEST_F(Load, TheClassIsTheNamedExportThenTheDefaultThenTheMarked) {
    const std::string base = R"(import { Group } from "three";
        class Base { build() { console.log(this.constructor.name); return new Group(); } }
        export class Other extends Base {})";
    const std::string named = "export class Thing extends Base {}";
    const std::string fallback = "export default class Default extends Base {}";
    const std::string marked = "export const __reluScriptObjectClass = class Marked extends Base {};";
    const std::string flagged = "export class Flagged extends Base { static __reluScriptObjectClass = true; }";
    const std::array texts{flagged + marked + fallback + named, flagged + marked + fallback, flagged + marked, flagged,
                           std::string{}};
    Entity last;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        folder.write(std::to_string(index) + ".js", base + texts[index]);
        last = spawn(std::to_string(index) + ".js");
    }
    step();
    EXPECT_THAT(printed(), ElementsAre("Thing", "Default", "Marked", "Flagged"));
    EXPECT_EQ(error(last).code, "ClassNotFound");
    EXPECT_THAT(error(last).message, HasSubstr("it exports `Other`"));
}

TEST_F(Load, OnlyThreeItsAddonsAndTheProjectCanBeImported) {
    folder.write("lib/size.json", R"({"size": 3})");
    folder.write("lib/a.js", R"(export { default as settings } from "./size.json";)");
    start(
        "build() { console.log(settings.size, typeof ImprovedNoise); return new THREE.Group(); }",
        R"(import { settings } from "lib/a.js"; import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";)");
    EXPECT_THAT(printed(), ElementsAre("3 function"));

    const TempFolder outside;
    const std::string secret = outside.write("secret.js", "console.log('read')").string();
    for (const std::string& name :
         std::vector<std::string>{"os", "std", "node:fs", "lodash", "https://example.invalid/a.js",
                                  "three/addons/None.js", "/troupe/host.js", "three/addons/../../troupe/host.js",
                                  secret, "../" + outside.path().filename().string() + "/secret.js"}) {
        const Diagnostic problem = error(start(empty_build, "import \"" + name + "\";"));
        EXPECT_EQ(problem.code, "ModuleNotFound") << name;
        EXPECT_EQ(problem.line, 1) << name;
    }
    EXPECT_THAT(printed(), IsEmpty());
}

TEST_F(Load, AModuleMayHaveAByteOrderMarkCrLfAndAnyName) {
    folder.write("mes objets/Été.JS", "\xEF\xBB\xBFimport { Group } from 'three';\r\nexport default class {\r\n"
                                      "\tbuild() { console.log(`é\r\n`); return new Group(); }\r\n}");
    spawn("mes objets/Été.JS");
    step();
    EXPECT_THAT(printed(), ElementsAre("é\n"));
}

TEST_F(Build, TheStateGoesFromIdleThroughLoadingToReady) {
    const Entity entity =
        make("async build() { await new Promise((go) => setTimeout(go, 500)); return new THREE.Group(); }",
             "await new Promise((go) => setTimeout(go, 250));");
    EXPECT_EQ(state(entity), State::Idle);
    step(3);
    EXPECT_EQ(state(entity), State::Loading);
    EXPECT_EQ(system().tree_of(entity), nullptr);
    step();
    EXPECT_EQ(state(entity), State::Ready);
}

TEST_F(Build, TheResultIsMarkedAndFollowsItsEntity) {
    const Entity entity = make(R"(async build() { return this.root = new THREE.Group().translateY(1); }
        update() { console.log(this.root.userData, ...this.root.getWorldPosition(new THREE.Vector3())); })");
    const Entity parent = app.scene().spawn({.transform = {.scale = {2, 2, 2}}}).value();
    step();
    ASSERT_TRUE(app.scene().set_parent(entity, parent));
    app.scene().set_transform(entity, {.translation = {3, 0, 0}});
    step();
    EXPECT_THAT(printed(), ElementsAre("{ __scriptObjectRoot: true } 0 1 0", "{ __scriptObjectRoot: true } 6 2 0"));
}

TEST_F(Build, ALogLineSaysWhereItWasCalledAlsoInAnImportedFile) {
    std::vector<std::string> places;
    app.log().on_line([&](const LogLine& line) { places.push_back(std::format("{}:{}", line.file, line.line)); });
    folder.write("util.js", "export function greet() {\n\n  console.count();\n}");
    start("build() { console.log(1); greet(); return new THREE.Group(); }", R"(import { greet } from "./util.js";)");
    EXPECT_THAT(places, ElementsAre("thing0.js:2", "util.js:3"));
}

TEST_F(Build, AScriptsTimeIsKeptWhenItsObjectsGo) {
    const Entity first = start(empty_build);
    spawn("thing0.js");
    step();
    const ScriptObjectStats::Script before = system().stats().scripts.at("thing0.js");
    EXPECT_EQ(before.instances, 2);
    app.scene().despawn(first);
    step();
    EXPECT_EQ(system().stats().scripts.at("thing0.js").instances, 1);
    EXPECT_GE(system().stats().scripts.at("thing0.js").seconds, before.seconds);
}

TEST_F(Build, AnythingButAnObject3DIsAnErrorAtItsLine) {
    const Diagnostic problem = error(start("\nbuild() { return new THREE.BoxGeometry(); }"));
    EXPECT_EQ(problem.code, "BadBuildResult");
    EXPECT_THAT(problem.message, HasSubstr("BoxGeometry"));
    EXPECT_EQ(problem.line, 3);
    EXPECT_EQ(error(start("biuld() {}")).code, "NoBuild");
}

TEST_F(Build, NoTwoEntitiesShareAnInstanceItsDataOrItsRoot) {
    const Entity first = start("data = shared; build() { return root; } update() { console.log(++this.data.at.x); }",
                               "const shared = { at: { x: 0 } }, root = new THREE.Group();");
    const Entity copy = app.scene().spawn().value();
    app.scene().insert(copy, component(first));
    spawn("thing0.js");
    step();
    EXPECT_THAT(printed(), ElementsAre("1", "2", "1", "1"));
    EXPECT_EQ(tree(first).nodes.size(), 1);
    EXPECT_EQ(tree(copy).nodes.size(), 1);
}

TEST_F(Update, ItRunsEachFrameWhileEnabledAndVisible) {
    const Entity entity = start(empty_build + "update(deltaTime) { console.log(deltaTime); }");
    const Entity parent = app.scene().spawn().value();
    ASSERT_TRUE(app.scene().set_parent(entity, parent));
    step();
    EXPECT_THAT(printed(), ElementsAre("0.25", "0.25"));
    for (const Entity hidden : {entity, parent}) {
        app.scene().get<Node>(hidden)->visible = false;
        step();
        system().each_visible([](Entity, const ObjectTree&) { ADD_FAILURE(); });
        EXPECT_EQ(state(entity), State::Ready);
        app.scene().get<Node>(hidden)->visible = true;
    }
    edit(entity).enabled = false;
    step();
    EXPECT_THAT(printed(), IsEmpty());
}

TEST_F(Update, EveryKindOfValueOverridesItsDefaultBeforeBuild) {
    const Entity entity = make(R"(
        data = { n: 1, on: false, text: "a", tint: "#000000", kept: 7, at: { x: 0, y: 0, z: 0 }, to: { x: 0, y: 0, z: 0 },
                 size: { min: 0, max: 9, step: 1, value: 1 }, kind: { options: ["a", "b"], value: "a" } };
        build() { for (const value of Object.values(this.data)) console.log(value); return new THREE.Group(); })");
    ASSERT_TRUE(app.scene().merge_component(entity, "ScriptObject", R"((data: {"n": 2.5, "on": true, "text": "é",
        "tint": "#ff8800", "at": (1, 2, 3), "to": (y: 4), "size": 5, "kind": {"value": "b"}, "more": [None]}))"));
    step();
    EXPECT_THAT(printed(), ElementsAre("2.5", "true", "é", "#ff8800", "7", "{ x: 1, y: 2, z: 3 }",
                                       "{ x: 0, y: 4, z: 0 }", "{ min: 0, max: 9, step: 1, value: 5 }",
                                       R"({ options: ["a", "b"], value: "b" })", "[null]"));
}

TEST_F(Update, AColourMayBeGivenAsTheEngineWritesIt) {
    const Entity entity = make(R"(data = { a: "#000", b: "#000000", c: "#000000", d: new THREE.Color(), e: 0xffffff };
        build() { const { a, b, c, d, e } = this.data; console.log(a, b, c, d.getHexString(), e); return new THREE.Group(); })");
    ASSERT_TRUE(app.scene().merge_component(entity, "ScriptObject", R"((data: {"a": (1, 0.5, 0, 1),
        "b": (r: 0, g: 0.2, b: 7), "c": 0x00ff01, "d": (0.2, 0.4, 0.6), "e": "#123456"}))"));
    step();
    EXPECT_THAT(log.messages(LogLevel::Warn), IsEmpty());
    EXPECT_THAT(printed(), ElementsAre("#ff8000 #0033ff #00ff01 336699 #123456"));
}

TEST_F(Update, AnOverrideThatLooksLikeASlipIsWarnedOf) {
    const Entity entity = make(R"(data = { n: 1, kind: { options: ["a"], value: "a" },
        fine: { options: [{ label: "A", value: 1 }, { label: "B", value: 0 }], value: 1 } };)" +
                               empty_build);
    ASSERT_TRUE(
        app.scene().merge_component(entity, "ScriptObject", R"((data: {"n": "2", "m": 2, "kind": "b", "fine": 0}))"));
    step(2);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("`data.n` is a string, but its default is a number"),
                                        HasSubstr("`data.m` is not in the class's `data`, which has `n`, `kind`"),
                                        HasSubstr(R"(`data.kind` is "b", which is none)")));
    EXPECT_EQ(state(entity), State::Ready);
}

TEST_F(Update, ItFindsTheMatricesAsARendererWouldHaveLeftThem) {
    const Entity entity = start(R"(build() {
            this.floor = new THREE.Mesh(new THREE.BoxGeometry(9, 2, 9)).translateY(3);
            return this.root = new THREE.Group().add(this.floor); }
        update() {
            const ray = new THREE.Raycaster(new THREE.Vector3(1, 50, 2), new THREE.Vector3(0, -1, 0));
            console.log(Math.round(ray.intersectObject(this.floor)[0].point.y), this.floor.matrix.elements[13]);
            this.root.position.y += 1; })");
    printed();
    app.scene().set_transform(entity, {.translation = {0, 10, 0}});
    step(3);
    EXPECT_THAT(printed(), ElementsAre("5 3", "16 3", "17 3"));
}

TEST_F(Update, CommonHabitsOfTheWebWorkOrAreExplained) {
    start(R"(build() {
            new GLTFLoader().setDRACOLoader({}).setKTX2Loader({}).setMeshoptDecoder({});
            console.count(); console.countReset(); console.count(); console.count(); console.clear();
            const first = { map: new Map([[1, [2]]]), floats: new Float32Array([3]), day: new Date(4) };
            first.self = first;
            const copy = structuredClone(first);
            first.map.get(1)[0] = first.floats[0] = 0;
            console.log(copy.map, copy.floats, +copy.day, copy.self === copy);
            return new THREE.Group(); })",
          R"(import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";)");
    EXPECT_THAT(printed(),
                ElementsAre("default: 1", "default: 1", "default: 2", "Map [[1, [2]]] Float32Array [3] 4 true"));
    EXPECT_THAT(error(start("build() { requestAnimationFrame(() => {}); }")).hint, HasSubstr("update"));
    EXPECT_THAT(error(start(empty_build, R"(import "three/examples/jsm/Addons.js";)")).hint, HasSubstr("its own file"));
}

TEST_F(Update, LaterEditsArriveBetweenFramesAndOnlyWhereSomethingChanged) {
    const Entity entity =
        make("data = { a: 0, b: 0 };" + empty_build + "update() { console.log(this.data.a++, this.data.b); }");
    edit(entity).data.set("a", ron::Value::integer(10));
    step();
    edit(entity).data.set("a", ron::Value::integer(10));
    step();
    edit(entity).data.set("b", ron::Value::integer(5));
    step();
    edit(entity).data = {};
    step();
    EXPECT_THAT(printed(), ElementsAre("10 0", "11 0", "12 5", "0 0"));
}

TEST_F(Update, AToolReadsTheLiveDataWhateverIsInIt) {
    const Entity plain = start(R"(data = {count: 1, paint: new THREE.Color("#ff8000")};
        build() { return new THREE.Group(); } update() { this.data.count = 7; })");
    const Entity looped = start("data = {}; build() { this.data.self = this.data; return new THREE.Group(); }");
    const Entity endless = start(R"(data = {}; build() {
        Object.defineProperty(this.data, "x", {enumerable: true, get() { for (;;); }}); return new THREE.Group(); })");
    EXPECT_EQ(ron::write(system().data_of(plain)), R"({"count": 7, "paint": "#ff8000"})");
    EXPECT_THAT(ron::write(system().data_of(looped)), HasSubstr("self"));
    EXPECT_EQ(ron::write(system().data_of(endless)), R"({"x": None})");
}

TEST_F(Update, TheStateIsWrittenOnlyWhenItChanges) {
    start(empty_build + "update() {}");
    start("build() { throw new Error('no'); }");
    Watch watch = app.scene().watch<ScriptObject>();
    EXPECT_EQ(watch.drain().changed.size(), 2);
    step(3);
    EXPECT_THAT(watch.drain().changed, IsEmpty());
}

TEST_F(Update, TheConsoleGoesToTheLog) {
    start(
        R"(build() { console.warn("%d legs", 3, [new Map([[1, 2]])]); console.debug("d"); console.error(new Error("e"));
                       return new THREE.Group(); })");
    ASSERT_EQ(log.lines.size(), 3);
    EXPECT_EQ(log.lines[0].script, "thing0.js");
    EXPECT_EQ(log.lines[0].entity, "0");
    EXPECT_THAT(log.messages(LogLevel::Warn), ElementsAre("3 legs [Map [[1, 2]]]"));
    EXPECT_THAT(log.messages(LogLevel::Debug), ElementsAre("d"));
    EXPECT_THAT(log.messages(LogLevel::Error), ElementsAre("Error: e"));
}

TEST_F(Update, TimersAndClocksFollowTheGameAndEndWithTheObject) {
    const Entity entity = start(R"(build() {
        setInterval(() => console.log(performance.now(), Date.now(), +new Date()), 500);
        clearTimeout(setTimeout(() => console.log("cleared")));
        return new THREE.Group(); })");
    start(empty_build);
    step(3);
    app.scene().despawn(entity);
    step(4);
    EXPECT_THAT(printed(), ElementsAre("750 750 750", "1250 1250 1250"));
}

TEST_F(Update, EachObjectHasItsOwnRandomNumbersWhichARebuildRepeats) {
    start("build() { console.log(Math.random()); return new THREE.Group(); }");
    spawn("thing0.js");
    step();
    const std::vector<std::string> first = printed();
    EXPECT_NE(first.at(0), first.at(1));
    system().invalidate_all();
    step();
    EXPECT_EQ(printed(), first);
}

TEST_F(Dispose, ItFollowsRemovalDisablingANewScriptAndInvalidation) {
    folder.write("a.js", module_of(talker));
    folder.write("b.js", module_of(talker));
    const Entity entity = spawn("a.js");
    const auto after = [&](const auto& change) {
        change();
        step();
        return printed();
    };
    EXPECT_THAT(after([] {}), ElementsAre("build"));
    EXPECT_THAT(after([&] { edit(entity).script_url = "b.js"; }), ElementsAre("dispose", "build"));
    EXPECT_THAT(after([&] { system().invalidate("b.js"); }), ElementsAre("dispose", "build"));
    EXPECT_THAT(after([&] { edit(entity).enabled = false; }), ElementsAre("dispose"));
    EXPECT_EQ(state(entity), State::Idle);
    EXPECT_THAT(after([&] { edit(entity).enabled = true; }), ElementsAre("build"));
    EXPECT_THAT(after([&] { app.scene().remove<ScriptObject>(entity); }), ElementsAre("dispose"));
    EXPECT_THAT(after([&] { spawn("a.js"); }), ElementsAre("build"));
    EXPECT_THAT(after([&] { app.scene().clear(); }), ElementsAre("dispose"));
    EXPECT_THAT(after([&] { spawn("a.js"); }), ElementsAre("build"));
    EXPECT_THAT(after([&] { app.remove_module(ScriptObjectModule::module_name); }), ElementsAre("dispose"));
}

TEST_F(Dispose, ItDetachesAndThenReleasesWhatNoOtherObjectHolds) {
    const Entity first = start(R"(
        build() {
            const own = new THREE.MeshStandardMaterial({ map: watched(texture(), "map"), bumpMap: watched(texture(), "bump") });
            this.root = new THREE.Mesh(watched(new THREE.BoxGeometry(), "geometry"), [shared, watched(own, "own")]);
            this.root.addEventListener("removed", () => console.log("detached"));
            return this.root;
        }
        dispose() { console.log("dispose", this.root.parent !== null); })",
                               R"(const texture = () => new THREE.DataTexture(new Uint8Array(4));
        const watched = (it, name) => (it.addEventListener("dispose", () => console.log(name)), it);
        const shared = watched(new THREE.MeshBasicMaterial(), "shared");)");
    const Entity second = spawn("thing0.js");
    step();
    app.scene().despawn(first);
    step();
    EXPECT_THAT(printed(), ElementsAre("dispose true", "detached", "geometry", "own", "map", "bump"));
    app.scene().despawn(second);
    step();
    EXPECT_THAT(printed(), ::testing::Contains("shared"));
    const ScriptObjectStats stats = system().stats();
    EXPECT_EQ(stats.objects + stats.geometries + stats.materials + stats.textures, 0);
}

TEST_F(Dispose, AnErrorInItIsReportedAndTheRestStillHappens) {
    const Entity entity = start("build() { return new THREE.Mesh(); }\ndispose() { throw new Error('late'); }");
    edit(entity).enabled = false;
    step();
    EXPECT_EQ(log.problems.at(0).diagnostic.line, 3);
    EXPECT_EQ(state(entity), State::Idle);
    EXPECT_EQ(system().stats().geometries, 0);
}

TEST_F(Dispose, ABuildThatFinishesAfterItIsDropped) {
    folder.write("gate.js", "export let open; export const gate = new Promise((go) => open = go);");
    const Entity late =
        start("async build() { await gate; return new THREE.Mesh(); }", R"(import { gate } from "./gate.js";)");
    edit(late).enabled = false;
    start(empty_build, R"(import { open } from "./gate.js"; open();)");
    step();
    EXPECT_EQ(state(late), State::Idle);
    EXPECT_EQ(system().stats().geometries, 0);
}

TEST_F(Tombstone, AnErrorAtAnyStepSetsTheStateAndIsNotTriedAgain) {
    const std::string fail = "console.log('tried'); throw new Error('no');";
    const std::array broken{make(empty_build, fail),
                            make("constructor() {" + fail + "}"),
                            make("build() {" + fail + "}"),
                            make("async build() { await 0;" + fail + "}"),
                            make(empty_build + "update() {" + fail + "}"),
                            make(empty_build + "async update() {" + fail + "}"),
                            make("build() { setTimeout(() => {" + fail + "}); return new THREE.Group(); }")};
    const Entity sound = make(empty_build);
    step(5);
    EXPECT_EQ(printed().size(), broken.size());
    EXPECT_EQ(log.problems.size(), broken.size());
    for (const Entity entity : broken) {
        EXPECT_EQ(state(entity), State::Error);
        EXPECT_EQ(component(entity).runtime_error, "no");
        EXPECT_EQ(error(entity).line, entity == broken[0] ? 1 : 2);
    }
    EXPECT_EQ(state(sound), State::Ready);
}

TEST_F(Tombstone, TheMessageHasNoControlCharactersOrAbsolutePaths) {
    const Entity entity =
        start(R"(build() { throw new Error("\x1b[31mbad\x07\n/home/ann/key.txt, C:\\Users\\a.png, 1/2 or )" +
              (folder.path() / "art/b.png").string() + "\"); }");
    EXPECT_EQ(component(entity).runtime_error, "bad key.txt, a.png, 1/2 or art/b.png");
}

TEST_F(Tombstone, AChangeOfScriptOrEnabledOrAnInvalidationClearsIt) {
    const Entity entity = start("build() { throw new Error('no'); }");
    edit(entity).data.set("a", ron::Value::integer(1));
    step();
    EXPECT_EQ(log.problems.size(), 1);

    edit(entity).enabled = false;
    step();
    EXPECT_EQ(state(entity), State::Idle);
    EXPECT_EQ(component(entity).runtime_error, "");
    edit(entity).enabled = true;
    step();
    EXPECT_EQ(log.problems.size(), 2);
    system().invalidate("thing0.js");
    step();
    EXPECT_EQ(log.problems.size(), 3);
    folder.write("good.js", module_of(empty_build));
    edit(entity).script_url = "good.js";
    step();
    EXPECT_EQ(state(entity), State::Ready);
}

TEST_F(Tombstone, ACrowdGivesOneErrorWithACount) {
    folder.write("a.js", "export class Thing {\n  build( {\n}");
    for (int count = 0; count < 100; ++count) spawn("a.js");
    step(2);
    ASSERT_EQ(log.problems.size(), 1);
    EXPECT_EQ(log.problems[0].count, 100);
    EXPECT_EQ(log.problems[0].diagnostic.phase, Phase::Compile);
    EXPECT_EQ(log.problems[0].diagnostic.line, 3);
}

TEST_F(Invalidate, ItBuildsFromFreshCodeWithNoWatcher) {
    const auto saying = [](const std::string& word) {
        return module_of("build() { console.log('" + word + "'); return new THREE.Group(); }");
    };
    for (const char* path : {"a.js", "b.js"}) {
        folder.write(path, saying("old"));
        spawn(path);
    }
    step();
    folder.write("a.js", saying("new a"));
    folder.write("b.js", saying("new b"));
    system().invalidate("./a.js");
    step();
    EXPECT_THAT(printed(), ElementsAre("old", "old", "new a"));
    system().invalidate_all();
    step();
    EXPECT_THAT(printed(), ElementsAre("new a", "new b"));
}

TEST_F(Invalidate, ASavedImportRebuildsItsImportersAlone) {
    folder.write("b.js", R"(export { word } from "./c.js";)");
    const Entity entity =
        make("build() { console.log(word); return new THREE.Group(); }", R"(import { word } from "./b.js";)");
    start(talker);
    EXPECT_EQ(error(entity).code, "ModuleNotFound");
    for (const char* text : {"export const word = 1;", "export const word = ;", "export const other = 2;",
                             R"(import "./thing0.js"; export const word = 3;)"}) {
        rewrite("c.js", text);
        step();
    }
    EXPECT_THAT(printed(), UnorderedElementsAre("build", "1", "3"));
    ASSERT_EQ(log.problems.size(), 3);
    EXPECT_EQ(log.problems[1].diagnostic.file, "c.js");
    EXPECT_EQ(log.problems[2].diagnostic.code, "ExportNotFound");
}

TEST_F(Invalidate, StaleModulesGoWithTheirContext) {
    const Entity entity = start(empty_build, "const ballast = new Uint8Array(100_000);");
    const std::uint64_t before = system().stats().heap_bytes;
    for (int round = 0; round < 64; ++round) {
        system().invalidate_all();
        step();
    }
    EXPECT_EQ(state(entity), State::Ready);
    EXPECT_EQ(system().stats().contexts_started, 2);
    EXPECT_LT(system().stats().heap_bytes, before + 100'000);
}

} // namespace
} // namespace troupe::testing
