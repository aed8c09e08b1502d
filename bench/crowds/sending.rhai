// Each sends to its parent or its child in each frame.
let partner = parent_of(entity()) ?? children_of(entity())[0];
let damage = 0;

fn update(dt) { send(partner, "hit", #{ damage: 1 }); }

fn on_event(name, args) {
    if name == "hit" { damage += args.damage; }
}
