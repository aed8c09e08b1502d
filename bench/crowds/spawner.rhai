// Makes a crowd from the prefabs `kind0`, `kind1`, ..., in turn. Each `chain` of them hang one under another.
fn props() { #{ count: 0, kinds: 1, chain: 1 } }

fn init() {
    let last;
    for index in 0..count {
        let made = spawn_prefab(`kind${index % kinds}`, 1, 0, 0);
        if index % chain != 0 { set_parent(made, last); }
        last = made;
    }
}
