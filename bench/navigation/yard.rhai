// A floor of 100 m with 100 walls, and 1,000 agents. peers/bare_navigation.cpp builds the same.
fn props() { #{ agent: #{ value: "" }, moves_a_wall: #{ value: false } } }

fn place(name, x, y, z) {
    let made = spawn_entity(name);
    set_on(made, "Transform.translation", vec3(x, y, z));
    made
}

fn init() {
    set_component(place("Floor", 0, -0.5, 0), "Collider", "(shape: Box((50, 0.5, 50)))");
    for index in 0..100 {
        let half = if (index + index / 10) % 2 == 0 { "(3, 1, 0.25)" } else { "(0.25, 1, 3)" };
        let wall = place(`Wall ${index}`, index % 10 * 10 - 45, 1, index / 10 * 10 - 45);
        set_component(wall, "Collider", `(shape: Box(${half}))`);
    }
    for index in 0..1000 {
        let walker = place(`${index}`, index % 9 * 10 - 40, 0, index * 0.09 - 45);
        add_component(walker, "NavAgent");
        set_component(walker, "Script", `(source: "${agent}")`);
    }
}

fn update() {
    if moves_a_wall { set_on("Wall 44", "Transform.translation.x", sin(elapsed) - 5); }
}
