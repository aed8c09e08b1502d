// The crowd stands on a grid, 100 wide, and every entity counts those next to it: 3 at a corner and 5 inside, with itself.
let x = entity_index() % 100;
let z = entity_index() / 100;
set_position(x, 0, z);

fn update(dt) {
    let count = entities_near(position(), 1.2).len();
    set_position(x, if count >= 3 && count <= 5 { 1 } else { 0 }, z);
}
