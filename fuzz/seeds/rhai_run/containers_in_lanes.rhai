let bag = [row()];
let stats = #{ hp: row(), name: "a" };
fn update(dt) {
    bag.push(stats.hp);
    stats.hp += bag[0];
    if bag.len() > 2 { stats.name += bag.pop(); }
    for item in bag { if item == 4 { print(stats); stats.hp = dt; } }
}
