fn update(dt) { shared_add("updates", 1); }
