// Follows the fox. It never turns round, so that "up" on the keys is always up on the screen.
let offset = vec3(0, 10, 20); // Wide at first, to show the whole garden.
let ahead = vec3(0, 1.5, -6); // Where it looks, from the fox.
let gaze = world_position("Fox") + ahead;

fn init() {
    set_fog(true, 40, 300);
    set_position(world_position("Fox") + offset);
}

fn on_event(name) {
    switch name {
        "started" => { offset = vec3(0, 9, 15); ahead = vec3(0, 1, -2); }
        "won" => { offset = vec3(-2, 3, 14); ahead = vec3(-3, 2.9, 0); }
    }
}

fn update(dt) {
    let fox = world_position("Fox");
    // Following only a part of its height keeps jumps from rocking the view, and lets it fall out of sight.
    fox.y = 0.3 * max(fox.y, 0.0);

    let ease = 1.0 - exp(-4.0 * dt);
    translate((fox + offset - position()) * ease);
    gaze += (fox + ahead - gaze) * ease;
    look_at(gaze);
}
