let x = row() * 1.5;
let n = row();
let state = "idle";
fn step(v) { if v % 2 == 0 { v / 2 } else { v * 3 + 1 } }
fn update(dt) {
    x += sin(x) * dt;
    for i in 0..n { if i == 3 { break; } n = step(n); }
    switch state { "idle" if x > 2.0 => state = "busy", "busy" => { n = 7 / (n - 1); return; } }
    while x > 1.0 { x -= 1.0; }
}
