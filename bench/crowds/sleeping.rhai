fn init() { start_timer("wake", 3600); }

fn on_timer(name) { despawn_self(); }
