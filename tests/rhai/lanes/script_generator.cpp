#include "rhai/lanes/script_generator.hpp"

#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace troupe::rhai {
namespace {

/// `$x` stands for one of the choices under `x`. The first few of each are plain, and end the recursion.
struct Rule {
    std::size_t plain;
    std::vector<std::string_view> choices;
};

const std::map<char, Rule> grammar{
    {'i',
     {9,
      {"i",
       "j",
       "li",
       "K",
       "0",
       "1",
       "3",
       "-2",
       "7",
       "($i + $i)",
       "($i - $i)",
       "($i * $i % 1000)",
       "($i / 3)",
       "($i % 5)",
       "(100 / $i)",
       "($i & $i)",
       "($i ^ $i)",
       "($i << (j % 70))",
       "($i >> 1)",
       "(-($i))",
       "abs($i)",
       "min($i, $i)",
       "(if $b { $i } else { $i })",
       "counts[$i % 3]",
       "counts.len()",
       "stats.hp",
       "mode.len",
       "{ j += 1; $i }",
       "bump($i)",
       "($i ** 2 % 97)",
       "(switch $i { 0 => $i, 1 | 2 => 5, 3..9 => $i, _ => 2 })",
       "(switch $s { \"idle\" => 1, \"walk\" => $i, _ => 0 })",
       "(big / 4398046511104)",
       "$a[$i % 2]",
       "$a[-1]",
       "$a.len()",
       "$a.len",
       "$r.hp",
       "bag[j % 2].count",
       "TABLE[mode].cost",
       "(TABLE[label]?.cost ?? 0)",
       "(visits[$s] ?? 1)",
       "(queue.pop() ?? 0)",
       "(queue.shift() ?? $i)",
       "(queue.remove($i) ?? 2)",
       "ring[$i % 20]",
       "grid[j % 2][$i % 2]",
       "total($a)",
       "abs($m).to_int()",
       "($i * 3000000000 / 1000000000)",
       "{ let n = 0; loop { n += 1; if n > j % 4 { break n; } } }"}}},
    {'f',
     {8,
      {"x",
       "y",
       "lf",
       "dt",
       "G",
       "0.5",
       "-1.25",
       "3.0",
       "($f + $f)",
       "($f - $i)",
       "($f * $f)",
       "($i * $f)",
       "($f / $f)",
       "($f % 2.0)",
       "(-($f))",
       "sin($f)",
       "cos($f)",
       "sqrt(abs($f))",
       "floor($f)",
       "max($f, $f)",
       "to_float($i)",
       "$v.x",
       "$v.z",
       "stats.speed",
       "atan($f, $f)",
       "(if $b { $f } else { $f })",
       "soften($f)",
       "($m + 0.5)",
       "ambient",
       "(reading($i) ?? $f)",
       "(setting($i) ?? 0.5)",
       "(setting(1) ?? $f)",
       "($f % $f)",
       "($f ** 2)",
       "($m * $f)",
       "$r.speed",
       "bag[$i & 1].weight",
       "deep.body.at.y",
       "(aim ?? v).x",
       "($f).halved()"}}},
    {'a',
     {4,
      {"counts", "la", "ring", "[3, 1]", "[$i, $i]", "[$i, j, $i]", "grid[$i & 1]", "deep.trail", "pushed($a)",
       "($a + $a).extract(0, 3)", "(if $b { $a } else { $a })"}}},
    {'r',
     {2,
      {"stats", "lr", "#{ name: $s, hp: $i, speed: $f }", "#{ name: \"a\", hp: 1, speed: 0.5 }",
       "#{ hp: $i, speed: $f }", "hurt($r)", "deep.stats", "(if $b { $r } else { $r })"}}},
    // Places that hold an array, an Int and a map.
    {'A', {3, {"counts", "la", "ring", "deep.trail", "grid[$i & 1]"}}},
    {'I', {2, {"stats.hp", "counts[0]", "$A[$i % 2]", "$A[-1]", "$R.hp", "bag[$i & 1].count", "visits[mode]"}}},
    {'R', {2, {"stats", "lr", "deep.stats"}}},
    {'b',
     {4,
      {"flag",
       "i < j",
       "x > 0.5",
       "true",
       "($i < $i)",
       "($i == $i)",
       "($f >= $f)",
       "($f == $f)",
       "($f != $i)",
       "($b && $b)",
       "($b || $b)",
       "(!($b))",
       "(($b) ^ ($b))",
       "($s == $s)",
       "($s != \"idle\")",
       "($v == $v)",
       "($m == ())",
       "($m < 2)",
       "($i in $a)",
       "(setting(2) != ())",
       "($s in visits)",
       "($s in [\"idle\", mode])",
       "($i in 0..3)",
       "(aim == ())",
       "($a == $a)",
       "($m >= $m)",
       "queue.is_empty()"}}},
    {'v',
     {2,
      {"v", "lv", "vec3($f, $i, 1.0)", "($v + $v)", "($v - $v)", "($v * $f)", "($i * $v)", "($v / 2)", "(-($v))",
       "path[$i & 1]", "(if $b { $v } else { $v })"}}},
    {'s', {4, {"mode", "\"idle\"", "\"walk\"", "label", "(if $b { $s } else { $s })", "stats.name", "`n${j % 3}`"}}},
    {'m',
     {2,
      {"mixed", "lm", "$i", "$f", "(if $b { $i } else { $f })", "($m + $m)", "($m * $i)", "(-($m))", "max($m, 0)",
       "either[$i & 1]"}}},
    {'S',
     {8,
      {"i = $i;",
       "j += $i % 3;",
       "x = $f;",
       "y *= 0.5;",
       "flag = $b;",
       "li = $i;",
       "lf += $f;",
       "v = $v;",
       "v.y -= $f;",
       "lv.x = $i;",
       "lv += $v;",
       "mode = $s;",
       "label = $s;",
       "mixed = $m;",
       "lm = $m;",
       "lm += $f;",
       "if $b { $S }",
       "if $b { $S $S } else { $S }",
       "if $b { $S } else if $b { $S } else { $S $S }",
       "if $b { $S return; }",
       "{ let li = $i; $S i += li; }",
       "{ let x = $f; $S y = x; }",
       "for n in 0..(j % 4) { $L li += n; $L }",
       "for n in ($i % 2)..=2 { $L }",
       "for n in counts { li ^= n; $L }",
       "{ let n = i % 5; while n > 0 { n -= 1; $L $L } }",
       "{ let n = 0; do { n += 1; $L } until n >= j % 3; }",
       "switch $s { \"idle\" => { $S } \"walk\" if $b => { $S } _ => { $S } }",
       "try { $S } catch { i = 9; }",
       "bump($i);",
       "ambient = $f;",
       "ambient += $i;",
       "x.nudge($f);",
       "lf.nudge(dt);",
       "counts = [$i, j, 4];",
       "if i == 3 { counts[0] += 1; }",
       "if j % 11 == 5 { throw j; }",
       "if j % 7 == 2 { big += big; }",
       "{ let kept = v; v = $v; lv = kept; }",
       "{ let kept = label; label = mode; mode = kept; }",
       "$I = $i;",
       "$I += $i % 7;",
       "$I = $i; $I -= 1;",
       "$I.grow();",
       "$A = $a;",
       "$A = $a; $I += 1;",
       "$R = $r;",
       "$R = $r; $I += 1;",
       "$R.speed = $m;",
       "$R.heal($i);",
       "$A.push($i); $A.shift();",
       "if $b { $A.push($i); }",
       "$A.reverse();",
       "$A.rotated();",
       "$A += [$i];",
       "queue.push($i);",
       "queue.push($i); if queue.len() > 3 { queue.shift(); }",
       "queue.append($a); queue.truncate(6);",
       "queue.insert(0, $i);",
       "if $b { queue.clear(); }",
       "history.push($r); if history.len() > 2 { li += history.shift().hp; }",
       "history.push($r); history[-1].hp += 1;",
       "for old in history { old.hp += 1; li ^= old.hp; }",
       "visits[$s] = $i;",
       "if $b { visits.extra = $i; } else { visits.remove(\"extra\"); }",
       "deep.body.at.y += $f;",
       "path[$i & 1].x = $f;",
       "either[$i & 1] = $m;",
       "aim = if $b { $v } else { () };",
       "if aim != () { aim.z = $f; lv += aim; }",
       "if label.len < 9 { label += \"!\"; }",
       "{ let kept = $a; $I += 1; $A.push(1); li += kept[0] + kept.len(); }",
       "{ let kept = $a; kept[0] += 1; kept.push(2); li += kept[0]; }",
       "{ let kept = $r; kept.hp += 1; $I += kept.hp % 3; }",
       "{ let kept = deep; kept.trail[0] = $i; deep.stats = kept.stats; li += kept.trail[0]; }",
       "counts = [counts[1], counts[0], counts[-1]];",
       "for (item, n) in $a { $L $A[n % 2] = item; }",
       "for n in 0..3 { $L counts[n % 2] += n; }",
       "for item in bag { lf += item.weight * item.count; $L }",
       "$I += 1; if j % 5 == 1 { print(j); }",
       "if $b { y = 0; }"}}},
    {'L', {1, {"$S", "$S", "if $b { break; }", "if $b { continue; }", "if $b { $S continue; } else { $S }"}}},
};

constexpr std::string_view skeleton = R"(
const K = 4;
let G = 9.81;
let i = row() % 7 - 2;
let j = row() * 31 % 13;
let big = 4611686018427387904 - row() % 2;
let x = row() * 0.01;
let y = 1.5;
let flag = row() % 3 == 0;
let v = vec3(x, 1.0, -y);
let mode = ["idle", "walk", "flee"][row() % 3];
let label = "";
let mixed = if row() % 5 == 0 { 1 } else { 0.25 };
let counts = [i, j, 2];
let path = [v, vec3(1.0, 2.0, 3.0)];
let stats = #{ name: mode, hp: j, speed: x };
let bag = [#{ count: i, weight: 0.5 }, #{ count: 2, weight: x }];
let deep = #{ body: #{ at: v }, trail: [j, 1], stats: stats };
let grid = [counts, [1, 2]];
let either = [1, x];
let visits = #{ idle: 0, walk: 0, flee: 0 };
let ring = [];
ring.pad(20, j);
let queue = [];
queue.pad(row() % 3, 5);
let history = [];
let aim = if flag { v } else { () };
const TABLE = #{ idle: #{ cost: 1 }, walk: #{ cost: 2 }, flee: #{ cost: 4 } };

fn bump(by) { if by < 0 { return 0; } i += 1; by }
fn soften(a) { if a > 2.0 { return 2.0; } else if a < -2.0 { return -2.0; } a * 0.5 }
fn halved() { this * 0.5 }
fn grow() { this += 1; }
fn heal(by) { if by > 0 { this.hp += by; } }
fn rotated() { this.push(this.shift()); }
fn hurt(who) { who.hp -= 1; who }
fn pushed(list) { list.push(j); list }
fn total(list) { let sum = 0; for item in list { sum += item % 100; } sum }
fn nudge(by) { if by > 0.0 { this += by; } }

fn update(dt) {
    let li = j;
    let lf = x;
    let lv = v;
    let lm = 0;
    let la = [j, 1];
    let lr = stats;
    $S
    $S
    $S
    $S
    $S
    if flag { j = li % 50; y += lf; v.x = lv.x + lm; i = (la[0] + lr.hp) % 7; }
}
)";

void expand(std::string_view pattern, int depth, std::mt19937& random, std::string& script) {
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] != '$' || pattern[at + 1] == '{') {
            script += pattern[at];
            continue;
        }
        const Rule& rule = grammar.at(pattern[++at]);
        const bool stop = static_cast<int>(random() % 5) < depth;
        expand(rule.choices[random() % (stop ? rule.plain : rule.choices.size())], depth + 1, random, script);
    }
}

} // namespace

std::string generate_script(std::uint32_t seed) {
    std::mt19937 random{seed};
    std::string script;
    expand(skeleton, 0, random, script);
    return script;
}

} // namespace troupe::rhai
