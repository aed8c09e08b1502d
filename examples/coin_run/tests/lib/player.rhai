// Plays with the keyboard, as a person would. Nothing here touches the world directly.

fn hold(key, down) { if down { press(key); } else { release(key); } }

fn tap(key) {
    press(key);
    wait_frames(1);
    release(key);
    wait_frames(1);
}

fn state() { variable_of("Game", "run").state }

// Runs to a spot on the ground plan, unless the game ends first.
fn run_to(x, z) {
    loop {
        let gap = vec3(x, 0, z) - world_position("Fox");
        hold("KeyD", gap.x > 0.3);
        hold("KeyA", gap.x < -0.3);
        hold("KeyS", gap.z > 0.3);
        hold("KeyW", gap.z < -0.3);
        if max(gap.x.abs(), gap.z.abs()) <= 0.3 || state() in ["won", "lost"] { return; }
        wait_frames(1);
    }
}

fn jump_to(x, z) {
    while !get_on("Fox", "PhysicsReadState.grounded") && state() == "running" { wait_frames(1); }
    press("Space");
    run_to(x, z);
    release("Space");
    wait_frames(1);
}

// Runs through each [x, z] in turn.
fn run_along(spots) {
    for spot in spots { run_to(spot[0], spot[1]); }
}

// One lap of the garden, over each hedge and out to the islets on both sides, and then into the castle.
fn win() {
    run_along([[0, 4], [1.8, 1.8]]);
    jump_to(4.8, 4.8);
    run_along([[4, 6.9], [6.9, 4], [8, 0], [12, 3]]);
    jump_to(16.2, 3.5);
    run_to(16.6, 2.2);
    jump_to(17.5, -2.5);
    run_to(16, -2);
    jump_to(12, -1.5);
    run_along([[6.9, -4], [4, -6.9], [4.8, -4.8]]);
    jump_to(1.8, -1.8);
    run_along([[0, -4], [-1.8, -1.8]]);
    jump_to(-4.8, -4.8);
    run_along([[-4, -6.9], [-6.9, -4], [-8, 0], [-12, -2]]);
    jump_to(-17.5, -2.5);
    run_to(-17, -1);
    jump_to(-16.2, 3.5);
    run_to(-15, 3);
    jump_to(-11, 4);
    run_along([[-6.9, 4], [-4, 6.9], [-3, 5.6]]);
    jump_to(-3.2, 1.5);
    run_along([[-2.4, -1], [0, -4], [0, -11]]);
}
