// Keeps its place in a ring round a leader, whom it looks up by name in every frame.
let place = entity_index() * 0.37;
let gap = 2.0 + entity_index() % 9;

fn update(dt) {
    if !is_alive("0") { return; }
    let leader = world_position("0");
    let goal = leader + vec3(cos(place), 0, sin(place)) * gap;
    translate((goal - position()) * dt);
    look_at(leader);
}
