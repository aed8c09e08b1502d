let saved = load_data("everything");
let seen = [];
let frame = 0;

fn note(what) { seen.push(`${frame} ${what}`); }

fn update(dt) {
    frame += 1;
    if input_button_just_pressed("fire") { note("fire"); }
    if is_key_just_released("KeyF") { note("released"); }
    if mouse_delta_x != 0.0 { note(`pointer ${mouse_x} ${mouse_y}`); }
    if mouse_scroll != 0.0 { note(`scroll ${mouse_scroll} at ${mouse_x}`); }
    if input_axis_1d("steer") != 0.0 { note(`steer ${input_axis_1d("steer")} with ${gamepad_count()}`); }
    if dt > 0.2 { note(`dt ${dt}`); }
}

fn on_interact(other) { seen.push("interact"); }
