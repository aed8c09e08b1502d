fn update(dt) { translate(0, dt, 0); }
