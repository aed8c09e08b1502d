// Imported by `orbit`.
export const TAU = 6.283185307179586;

fn smooth(t) { t * t * (3.0 - 2.0 * t) }
fn wrap(angle) { angle - floor(angle / global::TAU) * global::TAU }
fn approach(from, to, rate, dt) { lerp(from, to, 1.0 - exp(-rate * dt)) }
