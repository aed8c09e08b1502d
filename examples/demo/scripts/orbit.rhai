// Carries the camera round the island: drag, or use the arrow keys or a stick. The wheel zooms.
fn props() {
    #{ drift: #{ value: 0.04, hint: "How fast the view turns by itself, in radians a second" } }
}

let zoom = 1.0;

fn update(dt) {
    let drag = if mouse_left || mouse_right { mouse_delta_x } else { 0.0 };
    rotate_y((drift + input_axis_1d("move")) * dt - 0.004 * drag);
    zoom = clamp(zoom - 0.06 * mouse_scroll - 0.6 * input_y * dt, 0.5, 1.6);
    set_scale_uniform(zoom);
}
