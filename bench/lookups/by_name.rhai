// Every entity finds its partner by name and reads where it is.
let partner = `${entity_index() ^ 1}`;
set_position(entity_index(), 0, 0);

fn update(dt) {
    let there = get_on(find_entity(partner), "Transform.translation");
    let x = position().x;
    set_position(x, if abs(there.x - x) == 1.0 { 1 } else { 0 }, 0);
}
