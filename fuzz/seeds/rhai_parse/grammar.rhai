import "m" as m;
export const K = -0x1F + 1_0.5e-3; /* a /* nested */ comment */
private fn int.f(a, b) { do { this += a ** b; } until this > 9; }
let s = `a ${ #{ k: ['\n', "\u00e9"] }?.k?[0] ?? () } b` + #"raw"#;
for (x, i) in 0..=3 { switch x { 1 | 2 if i !in [0] => continue, 3.. => break, _ => f!(x) } }
try { throw |v| v.g(m::K) } catch (e) { while e { return } }
