// Input, and the whole transform API.
let lean = (entity_index() % 11) * 3.0;

fn update(dt) {
    let throttle = if is_key_pressed("KeyW") || input_button_pressed("jump") { 2.0 } else { 1.0 + input_y };
    rotate(0, (lean + input_x * 90.0) * dt, 0);
    translate(forward() * throttle * dt);
    if rotation().y > 170.0 { look_at(0, 0, 0); }
    set_scale(scale() * 0.99 + vec3(0.01, 0.02, 0.01));
}
