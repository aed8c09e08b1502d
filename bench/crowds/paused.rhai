fn update(dt) { throw "paused"; }
