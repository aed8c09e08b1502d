// The first of the crowd speaks to all in each frame.
let heard = 0;

fn update(dt) {
    if entity_index() == 1 { emit("tick", #{ beats: 1 }); }
}

fn on_event(name, args) {
    if name == "tick" { heard += args.beats; }
}
