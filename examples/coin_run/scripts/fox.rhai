// The player: runs, jumps, and tells the game when it sets off or falls.
fn props() {
    #{
        speed: #{ value: 7.0, hint: "Metres a second" },
        jump: #{ value: 9.5, hint: "Upward speed at take-off" },
    }
}

const GRAVITY = 26.0; // Well over the real one, which feels floaty.

let state = "waiting";
let run = vec3();
let rise = 0.0;
let airborne = 0.0; // Seconds since it last stood on something.

fn on_event(name) {
    if name == "won" || name == "lost" { state = name; }
    if name == "won" { set_rotation(0, 180, 0); }
}

fn update(dt) {
    let playing = state == "waiting" || state == "running";
    let stick = if playing { input_axis_2d("move") } else { [0.0, 0.0] };
    let wanted = vec3(stick[0], 0, -stick[1]) * speed;
    if state == "waiting" && length(wanted) > 0.0 {
        state = "running";
        emit("started");
    }

    // Easing by `exp` feels the same at any frame rate.
    run += (wanted - run) * (1.0 - exp(-14.0 * dt));
    if length(wanted) > 0.0 { look_at(position() + run); }

    airborne += dt;
    if get("PhysicsReadState.grounded") {
        airborne = 0.0;
        rise = if state == "won" { 6.0 } else { 0.0 };
    }
    // A jump still counts just past an edge, since players press late.
    if playing && input_button_just_pressed("jump") && airborne < 0.12 && rise <= 0.0 {
        rise = jump;
        play_sound("sounds/jump.wav");
    }
    rise -= GRAVITY * dt;

    if position().y > -30.0 { move_controller((run + vec3(0, rise, 0)) * dt); }
    if playing && position().y < -4.0 { emit("fell"); }
}
