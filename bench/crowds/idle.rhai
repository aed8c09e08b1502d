let ready = false;

fn init() { ready = true; }
