// Each coin counts itself in and out, so a level needs no list of them: just place more.
let home = position();

fn init() { shared_add("coins left", 1); }

// This also runs when the scene is replaced, which leaves the count at zero for the next.
fn on_destroy() { shared_add("coins left", -1); }

fn update(dt) {
    // Its place sets its phase, or all would move in step.
    let time = elapsed + 0.3 * home.x;
    set_rotation(0, 140.0 * time, 0);
    set_position(home + vec3(0, 0.12 * sin(3.0 * time), 0));
}

fn on_enter(other) {
    if name_of(other) != "Fox" { return; }
    play_sound("sounds/coin.wav");
    for i in 0..10 { spawn_prefab("Spark", world_position()); }
    despawn_self();
}
