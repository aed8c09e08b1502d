// Props, imported helpers and most of the maths library.
import "easing" as easing;

fn props() { #{ radius: 4.0, period: 3.0, wobble: true } }

let angle = entity_index() * 0.01;
let height = 0.0;

fn update(dt) {
    angle = easing::wrap(angle + dt * easing::TAU / period);
    let phase = easing::smooth(fraction(angle));
    height = easing::approach(height, phase ** 2 * sign(sin(angle)), 4.0, dt);
    let r = radius + if wobble { sqrt(abs(height)) } else { 0.0 };
    set_position(r * cos(angle), height, r * sin(angle));
    set_rotation(0, atan(position().x, position().z).to_degrees(), round(angle % 1.5 * 10.0));
}
