// One star. Change a number and save while it runs.
//
// `update` only does arithmetic and moves its own entity, so it stays in lanes: 128 stars run at a time.
// `troupe run examples/swarm --headless --frames 60` says "batched" for as long as that holds.
const TWIST = 0.15;   // How tightly the arms wind.
const SQUASH = 0.68;  // 1.0 makes the orbits round, and the arms vanish.
const SPRING = 2.5;   // How hard a star is drawn back to its orbit.

let depth = random() ** 1.15; // From 0 at the core to 1 at the rim.
let radius = 0.5 + 52.0 * depth;
let angle = random_range(0, 2.0 * PI());
let scatter = vec3(bell(), bell(), bell()) * (0.9 + 2.2 * (1.0 - depth) ** 8);
let drift = vec3(); // How far the comet has moved it.
let velocity = vec3();

fn bell() { random() + random() + random() - 1.5 }

fn init() {
    // Gold in the core, then rose and violet, and blue at the rim.
    let palette = [vec3(1, 0.96, 0.8), vec3(1, 0.68, 0.3), vec3(0.95, 0.3, 0.5), vec3(0.45, 0.3, 0.95), vec3(0.1, 0.6, 1)];
    let along = clamp(4.4 * depth + 0.4 * bell(), 0, 3.999);
    let i = along.to_int();
    let color = palette[i] + (palette[i + 1] - palette[i]) * along.fraction();
    set_material_color(color.x, color.y, color.z);
    set_scale_uniform((0.13 + 0.22 * random() ** 12) * (1.0 + 0.7 * depth));
}

fn update(dt) {
    // Each orbit is an ellipse, turned a little more than the one inside it. The arms are where they crowd.
    angle -= 7.0 / (radius + 6.0) * dt;
    let x = radius * cos(angle);
    let z = radius * sin(angle) * SQUASH;
    let turn = radius * TWIST - 0.04 * elapsed;
    let c = cos(turn);
    let s = sin(turn);
    let home = vec3(x * c - z * s, 0, x * s + z * c) + scatter;

    let away = home + drift - (shared_get("comet") ?? vec3());
    let push = (shared_get("force") ?? 0.0) / (dot(away, away) + 12.0);
    velocity += (normalize(away) * push - drift * SPRING - velocity * 1.6) * dt;
    drift += velocity * dt;
    set_position(home + drift);
}
