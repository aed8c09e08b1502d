#include "objects/object_game.hpp"

#include <tuple>

namespace troupe::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;

class Runaway : public ObjectGame {
protected:
    Runaway() {
        app.limits().operations = 200'000;
        app.limits().value_bytes = 1U << 20U;
        app.limits().heap_bytes = 8U << 20U;
    }

    /// The object's error, once another has shown that the game goes on.
    Diagnostic stopped(const std::string& members, const std::string& top = {}, int frames = 1) {
        const Entity entity = make(members, top);
        const Entity bystander = make(empty_build + "update() { console.log('alive'); }");
        step(frames + 1);
        EXPECT_EQ(state(bystander), State::Ready) << members << top;
        EXPECT_THAT(printed(), ::testing::Contains("alive"));
        EXPECT_EQ(state(entity), State::Error) << members << top;
        Diagnostic problem = error(entity);
        EXPECT_EQ(problem.file, component(entity).script_url.path()) << members << top;
        app.scene().clear();
        return problem;
    }
};

TEST_F(Runaway, AnEndlessLoopStopsWithItsPlaceAndCauseWhereverItIs) {
    const Diagnostic top = stopped(empty_build, "while (true) {}");
    EXPECT_EQ(top.code, "OperationLimit");
    EXPECT_EQ(top.line, 1);
    EXPECT_THAT(top.message, HasSubstr("limits.operations"));
    EXPECT_EQ(stopped("build() {\n  let turns = 0;\n  // Why.\n  while (true) {}\n}").line, 5);
    for (const std::string& members : std::vector<std::string>{
             "data = (() => { for (;;) {} })();", "build() { for (;;) {} }", "async build() { for (;;) await 0; }",
             "build() { for (;;) try { for (;;) {} } catch {} finally { continue; } }",
             "build() { for (;;) (async () => { for (;;) {} })().catch(() => {}); }",
             "build() { const again = () => queueMicrotask(again); again(); return new THREE.Group(); }",
             "build() { for (const _ of (function* () { for (;;) yield; })()) {} }",
             "build() { /(a+)+$/.test('a'.repeat(60) + 'b'); }", "build() { for (;;) console.debug('a'); }",
             "build() { setTimeout(() => { for (;;) {} }); return new THREE.Group(); }",
             "build() { return Object.defineProperty(new THREE.Group(), 'visible', { get() { for (;;) {} } }); }",
             empty_build + "update() { for (;;) {} } dispose() { for (;;) {} }"}) {
        const Diagnostic problem = stopped(members);
        EXPECT_EQ(problem.code, "OperationLimit") << members;
        EXPECT_EQ(problem.line, 2) << members;
    }
}

TEST_F(Runaway, EndlessRecursionStops) {
    const Diagnostic problem = stopped("build() { return this.build(); }");
    EXPECT_EQ(problem.code, "CallDepthLimit");
    EXPECT_EQ(problem.line, 2);
    EXPECT_EQ(stopped("build() { JSON.parse('['.repeat(500_000)); }").line, 2);
}

TEST_F(Runaway, EndlessGrowthStops) {
    for (const std::string body : {"const all = []; for (;;) all.push(1);", "let text = 'a'; for (;;) text += text;",
                                   "new Float32Array(1e8);", "new Array(4e9).join('ab');", "Array(4e9).indexOf(1);",
                                   "for (const all = [];;) try { all.push(new Uint8Array(500_000)); } catch {}",
                                   "for (const root = new THREE.Group();;) root.add(new THREE.Group());"}) {
        const Diagnostic problem = stopped("build() {" + body + "}");
        EXPECT_THAT(problem.code, AnyOf("ValueSizeLimit", "HeapLimit")) << body;
        EXPECT_EQ(problem.line, 2) << body;
    }
    EXPECT_EQ(stopped("build() { for (;;) setTimeout(() => {}); }").code, "TimerLimit");
}

TEST_F(Runaway, ASlowLeakStopsItsOwnScriptAndItsMemoryComesBack) {
    const std::string leak = "update() { (this.all ?? all).push(new Uint8Array(500_000)); }";
    EXPECT_EQ(stopped("all = [];" + empty_build + leak, "", 20).code, "HeapLimit");
    EXPECT_EQ(system().stats().contexts_started, 1);
    const std::uint64_t before = system().stats().heap_bytes;
    EXPECT_EQ(stopped(empty_build + leak, "const all = [];", 20).code, "HeapLimit");
    EXPECT_LT(system().stats().heap_bytes, before + 500'000);
}

TEST_F(Runaway, ATreeThatHoldsItselfStops) {
    EXPECT_EQ(stopped("build() { const root = new THREE.Group(); root.children.push(root); return root; }").code,
              "NodeLimit");
}

TEST_F(Runaway, WhatIsThrownCannotHangTheHost) {
    for (const std::string value : {"null", "Symbol()", "{ get message() { for (;;) {} } }", "Object.create(null)"}) {
        EXPECT_NE(stopped("build() { throw " + value + "; }").message, "");
    }
}

TEST_F(Runaway, OnlyEightOfACrowdAreTried) {
    folder.write("a.js", module_of(empty_build + "update() { console.log('tried'); for (;;) {} }"));
    for (int count = 0; count < 200; ++count) spawn("a.js");
    step(2);
    EXPECT_EQ(printed().size(), 8);
    ASSERT_EQ(log.problems.size(), 1);
    EXPECT_EQ(log.problems[0].count, 200);
}

using Rebuilds = ObjectGame;

TEST_F(Rebuilds, AThousandLeaveTheCountsAsTheyWereAndTheOtherObjectDrawn) {
    folder.write("paint.js", R"(import * as THREE from "three";
        export const paint = new THREE.MeshBasicMaterial({ map: new THREE.DataTexture(new Uint8Array(4)) });
        for (const shared of [paint, paint.map]) shared.addEventListener("dispose", () => console.log("released"));
        export const builds = { count: 0 };)");
    const std::string top = R"(import { paint, builds } from "./paint.js";)";
    const Entity other =
        make("build() { console.log('built'); return new THREE.Mesh(new THREE.PlaneGeometry(), paint); }", top);
    const Entity rebuilt = start(R"(build() {
        const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), paint).add(new THREE.Mesh());
        if (++builds.count === 500) throw new Error("once");
        return mesh; })",
                                 top);
    const auto counts = [&] {
        const ScriptObjectStats stats = system().stats();
        return std::tuple{stats.objects, stats.geometries, stats.materials, stats.textures};
    };
    const auto before = counts();
    const ObjectDraw drawn = tree(other).nodes.at(0).draws.at(0);
    for (int round = 0; round < 1'000; ++round) {
        system().invalidate("thing1.js");
        step();
    }
    EXPECT_EQ(counts(), before);
    EXPECT_EQ(log.problems.size(), 1);
    EXPECT_THAT(printed(), ::testing::ElementsAre("built"));
    EXPECT_EQ(tree(other).nodes.at(0).draws.at(0), drawn);
    EXPECT_EQ(tree(rebuilt).nodes.at(0).draws.at(0).material, drawn.material);
}

} // namespace
} // namespace troupe::testing
