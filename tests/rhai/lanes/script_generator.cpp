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
       "($f).halved()"}}},
    {'b', {4, {"flag",       "i < j",      "x > 0.5",       "true",           "($i < $i)",
               "($i == $i)", "($f >= $f)", "($f == $f)",    "($f != $i)",     "($b && $b)",
               "($b || $b)", "(!($b))",    "(($b) ^ ($b))", "($s == $s)",     "($s != \"idle\")",
               "($v == $v)", "($m == ())", "($m < 2)",      "($i in counts)", "(setting(2) != ())"}}},
    {'v',
     {2,
      {"v", "lv", "vec3($f, $i, 1.0)", "($v + $v)", "($v - $v)", "($v * $f)", "($i * $v)", "($v / 2)", "(-($v))",
       "path[$i & 1]", "(if $b { $v } else { $v })"}}},
    {'s', {4, {"mode", "\"idle\"", "\"walk\"", "label", "(if $b { $s } else { $s })", "stats.name", "`n${j % 3}`"}}},
    {'m', {2, {"mixed", "lm", "$i", "$f", "(if $b { $i } else { $f })"}}},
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

fn bump(by) { if by < 0 { return 0; } i += 1; by }
fn soften(a) { if a > 2.0 { return 2.0; } else if a < -2.0 { return -2.0; } a * 0.5 }
fn halved() { this * 0.5 }
fn nudge(by) { if by > 0.0 { this += by; } }

fn update(dt) {
    let li = j;
    let lf = x;
    let lv = v;
    let lm = 0;
    $S
    $S
    $S
    $S
    $S
    if flag { j = li % 50; y += lf; v.x = lv.x + lm; }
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
