// Makes a crowd, and then replaces 1% of it in each frame, chosen at random.
fn props() { #{ count: 0 } }

let crowd = [];

fn init() {
    for index in 0..count { crowd.push(spawn_prefab("kind0")); }
}

fn update(dt) {
    for turn in 0..count / 100 {
        let index = (random() * count).to_int();
        despawn(crowd[index]);
        crowd[index] = spawn_prefab("kind0");
    }
}
