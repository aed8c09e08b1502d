fn init() { set("Script.enabled", false); }

fn update(dt) { rotate_y(dt); }
